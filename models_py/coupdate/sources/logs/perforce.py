"""`p4 describe -s`, one changelist after another, with or without its blank lines."""

from __future__ import annotations

import re
from urllib.parse import unquote

from coupdate.sources.logs.moves import pair_moves
from coupdate.sources.logs.records import (
    Action,
    Change,
    Update,
    by_number,
    clean_path,
    iso_time,
    records,
    unexpected,
)

HEADER = re.compile(
    r"Change (?P<id>\d{1,18}) by (?P<user>\S{1,300})@\S+ on "
    r"(?P<date>\d{4}/\d\d/\d\d(?: \d\d:\d\d:\d\d)?)(?P<rest>.*)"
)
_SECTION = re.compile(r"(Jobs fixed|(?:Affected|Moved|Shelved) files|Differences) \.\.\.$")
_FILE = re.compile(r"\.\.\. //([^#]+)#\w+ ([a-z/]+)$")
_MOVE = re.compile(r"\.\.\. //([^#]+)#\w+ moved from //([^#]+)#")
_JOB = re.compile(r"(\S+) on \d{4}/")
_ACTIONS: dict[str, Action] = {
    **dict.fromkeys(["add", "branch", "import", "move/add"], "A"),
    **dict.fromkeys(["edit", "integrate", "purge", "archive"], "M"),
    **dict.fromkeys(["delete", "move/delete"], "D"),
}


def read(text: str) -> list[Update]:
    """The changelists, oldest first, with depot paths."""
    return by_number([_update(*record) for record in records(text, HEADER)])


def _update(start: int, header: re.Match[str], lines: list[tuple[int, str]]) -> Update:
    message: list[str] = []
    jobs: list[str] = []
    files: list[tuple[Change, str]] = []
    sources: dict[str, str] = {}
    section = "Description"
    for number, line in lines:
        if found := _SECTION.match(line):
            section = found[1]
        elif section == "Description":
            message.append(line.strip())
        elif section == "Jobs fixed" and (found := _JOB.match(line)):
            jobs.append(found[1])
        elif found := _MOVE.match(line):
            sources[_path(found[1])] = _path(found[2])
        elif section == "Affected files" and line:
            found = _FILE.match(line)
            if not found or found[2] not in _ACTIONS:
                raise unexpected(number, line, "'... //depot/path#REVISION ACTION'")
            files.append((Change(_path(found[1]), _ACTIONS[found[2]]), found[2]))
    arrivals = [change for change, action in files if action == "move/add"]
    for change in arrivals:
        change.old_path = sources.get(change.path)
    pair_moves(arrivals, [change.path for change, action in files if action == "move/delete"])
    return Update(
        header["id"],
        iso_time(header["date"].replace("/", "-"), f"line {start}"),
        header["user"],
        message="\n".join(message).strip() or None,
        issue=", ".join(jobs) or None,
        status="pending" if "*pending*" in header["rest"] else None,
        changes=[change for change, _ in files],
    )


def _path(text: str) -> str:
    """Perforce writes `@`, `#`, `*` and `%` as percent escapes."""
    return clean_path(unquote(text))
