"""What a rule reports: a line, the edit that cut it off, and how sure that is."""

from typing import NamedTuple

from coupdate.ranking.answering.results import Level
from coupdate.ranking.broken.edits import FileEdit

# How often the missing edit is within ten lines of a `likely` line, as `benchmarks/broken.py` finds.
LIKELY = 0.5
# A line that the change has written only shows that something is missing elsewhere, so `suggest` puts it last.
AT_THE_EDIT = 0.01


class Cause(NamedTuple):
    path: str
    line: int  # in the file as it is now; 1 for a file that is gone

    @classmethod
    def of(cls, edit: FileEdit, old_line: int) -> "Cause":
        return cls(edit.path, edit.new_line(old_line)) if edit.path else cls(edit.old_path or "", 1)


class Finding(NamedTuple):
    path: str
    line: int  # 0 for a picture, which has none
    level: Level
    kind: str  # of the evidence
    name: str
    reason: str
    cause: Cause
    probability: float = LIKELY  # unless it is broken
    home: str = ""  # a file that lacks something, at a line which the line model may know better


def fate(edit: FileEdit, successor: str | None) -> str:
    """What became of a name, as the end of a sentence."""
    if successor:
        return f"this change renames to `{successor}` in {edit.path}"
    return f"this change removes from {edit.path}" if edit.path else f"this change deletes with {edit.old_path}"
