"""The lines that list one commit's files in a git log."""

from __future__ import annotations

import re
from collections import Counter
from typing import Literal

from coupdate.git.process import unquote
from coupdate.sources.logs.records import Action, Change, clean_path, unexpected

Listing = Literal["numstat", "name-status", "name-only"]
Counts = dict[str, tuple[int, int]]  # the lines added to each path and removed from it; zeros where the log has none

LISTINGS: dict[Listing, re.Pattern[str]] = {
    "numstat": re.compile(r"(\d{1,12}|-)[\t ]+(\d{1,12}|-)[\t ]+(.+)"),
    # --raw prints the same after modes and blob ids, and a combined diff has a letter for each parent.
    "name-status": re.compile(r"(?::+[0-9a-f. ]+ )?([ACDMRTUX]+)\d*(?:\t([^\t]+)(?=\t)\t|\t| {3,})([^\t]+)$"),
    "name-only": re.compile(r"(?!fatal: )\S"),
}
STAT = re.compile(r" .* \| +(?:\d|Bin)| \d+ files? changed")
_SUMMARY = re.compile(
    r" (?:(create|delete) mode \d+ (.+)|(copy|rename) (.+) \(\d+%\)$|(?:rewrite|mode change) .+)",
)
_ACTIONS: dict[str, Action] = {"A": "A", "C": "A", "D": "D", "R": "R", "create": "A", "delete": "D"}


def read_files(lines: list[tuple[int, str]], listing: Listing, arrowed: set[str]) -> tuple[list[Change], Counts]:
    """`arrowed` gathers the names that only look like renames, such as `a => b`. Give the commits oldest first."""
    summarised: dict[str, str] = {}  # what --summary says of each path or rename, as it is written
    listed = []
    for number, line in lines:
        if found := LISTINGS[listing].match(line):
            listed.append(found)
        elif found := _SUMMARY.match(line):
            summarised[found[2] or found[4]] = found[1] or found[3]
        elif not STAT.match(line):
            raise unexpected(number, line, f"a commit's header or a line of --{listing}")
    if listing == "numstat":
        arrowed.update(text for text, verb in summarised.items() if verb == "create" and " => " in text)
        changes = _from_numstat([found[3] for found in listed], summarised, arrowed)
        counts = [(int(found[1].replace("-", "0")), int(found[2].replace("-", "0"))) for found in listed]
        for change, count, found in zip(changes, counts, listed, strict=True):
            (change.added_lines, change.removed_lines), change.is_binary = count, found[1] == "-"
        return changes, {change.path: count for change, count in zip(changes, counts, strict=True)}
    if listing == "name-status":
        changes = [_from_status(*found.groups()) for found in listed]
    else:
        changes = [Change(_path(found.string), _ACTIONS.get(summarised.get(found.string, ""), "M")) for found in listed]
    return changes, dict.fromkeys((change.path for change in changes), (0, 0))


def _from_status(letters: str, old: str | None, new: str) -> Change:
    if letters == "R":
        return Change(_path(new), "R", _path(old)) if old else Change(_path(new))
    return Change(_path(new), _ACTIONS.get(letters, "M"))


def _from_numstat(texts: list[str], summarised: dict[str, str], arrowed: set[str]) -> list[Change]:
    """A copy is written like a rename. Without --summary, it shows by a source that stays or is used again."""
    changes = [Change(_path(text)) if text in arrowed else _change(text) for text in texts]
    uses = Counter(change.old_path or change.path for change in changes)
    for text, change in zip(texts, changes, strict=True):
        verb = summarised.get(text)
        if change.old_path is None:
            change.action = _ACTIONS.get(verb or "", "M")
        elif verb == "copy" or (verb != "rename" and uses[change.old_path] > 1):
            uses[change.old_path] -= 1  # git takes the last use of a deleted file as its rename
            change.action, change.old_path = "A", None
    return changes


def _change(text: str) -> Change:
    """A path, `old => new`, or `folder/{old => new}/name`."""
    before, arrow, after = text.partition(" => ")
    if not arrow:
        return Change(_path(text))
    brace = f"/{before}".rfind("/{")
    closing = f"{after}/".find("}/")
    if brace >= 0 and closing >= 0:
        start, end = before[:brace], after[closing + 1 :]
        before, after = start + before[brace + 1 :] + end, start + after[:closing] + end
    return Change(_path(after), "R", _path(before))


def _path(text: str) -> str:
    return clean_path(unquote(text))
