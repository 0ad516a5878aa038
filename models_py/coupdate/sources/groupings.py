"""Reads code-maat's files of groups (`-g`) and of teams (`-p`)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from coupdate.settings.imports import ImportSettings
from coupdate.sources.exports.file import Export, open_export
from coupdate.sources.logs.records import numbered_lines

_GROUP = re.compile(r"(.+?)\s*=>\s*(\S.*)")
_TEAM_COLUMNS = {"author": ["name", "developer", "member"], "team": ["team name"]}


@dataclass
class Groups:
    """Gives a path's group, or None. The first line that fits it counts."""

    rules: Sequence[tuple[re.Pattern[str], str]]
    _found: set[str] = field(default_factory=set)

    def __call__(self, path: str) -> str | None:
        for pattern, name in self.rules:
            if pattern.search(path):
                self._found.add(name)
                return name
        return None

    def unused(self) -> list[str]:
        """The groups that no path has had so far."""
        return [*dict.fromkeys(name for _, name in self.rules if name not in self._found)]


def read_groups(path: Path, settings: ImportSettings | None = None) -> Groups:
    """Each line is `folder => Name` or `^pattern$ => Name`."""
    export = open_export(path, settings)
    rules = []
    for number, written in numbered_lines(export.text):
        if not (line := written.strip()) or line.startswith("#"):
            continue
        if not (found := _GROUP.fullmatch(line)):
            raise export.error(f"line {number} should be `folder => Name` or `^pattern$ => Name`, but is {line[:80]!r}")
        rules.append((_pattern(export, number, found[1]), found[2]))
    if not rules:
        raise export.error("names no group. Give a line such as `src/core => Core` for each.")
    return Groups(rules)


def _pattern(export: Export, number: int, text: str) -> re.Pattern[str]:
    if not text.startswith("^"):
        folders = [part for part in re.split(r"[/\\]", text) if part not in ("", ".")]
        return re.compile("^" + "".join(f"{re.escape(folder)}/" for folder in folders))
    try:
        return re.compile(text)
    except re.error as error:
        raise export.error(f"line {number} is no regular expression: {error}") from None


def read_teams(path: Path, settings: ImportSettings | None = None) -> dict[str, str]:
    """Each author's team, from a table with those two columns. As in code-maat, an author's last row counts."""
    from coupdate.sources.exports.tables import read_table

    table = read_table(open_export(path, settings), _TEAM_COLUMNS, _TEAM_COLUMNS)
    table.require_values(_TEAM_COLUMNS)
    # A name that was pasted from a web page may have no-break spaces.
    return {name.replace("\xa0", " "): team for name, team in table.frame.select("author", "team").iter_rows()}
