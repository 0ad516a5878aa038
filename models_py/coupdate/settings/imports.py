"""The `[imports]` section: how exports are read, and how updates cite issues."""

from __future__ import annotations

import datetime as dt
from fnmatch import fnmatch
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from coupdate.settings.section import Section

DateOrder = Literal["day-first", "month-first", "year-first"]

CLOSED_STATUSES = [
    "closed",
    "done",
    "resolved",
    "fixed",
    "complete",
    "completed",
    "submitted",
    "committed",
    "merged",
    "released",
    "delivered",
]


class FileSettings(Section, frozen=True):
    """What one export does not say about itself."""

    encoding: str | None = None
    date_order: DateOrder | None = None
    time_zone: str | None = None
    tracker: str | None = None
    # Our name for a column -> the file's name for it.
    columns: dict[str, str] = msgspec.field(default_factory=dict)


class TrackerSettings(Section, frozen=True):
    """How and when updates cite one tracker's issues."""

    pattern: str | None = None
    since: dt.date | None = None
    until: dt.date | None = None


class ImportSettings(Section, frozen=True):
    encoding: str | None = None
    date_order: DateOrder | None = None
    time_zone: str | None = None
    # The server folder that is the root of the code, such as /project/trunk.
    log_root: str | None = None
    closed_statuses: list[str] = msgspec.field(default_factory=CLOSED_STATUSES.copy)
    # One more way in which messages cite issues, for every tracker without a pattern of its own.
    issue_pattern: str | None = None
    # How far a tracker's clock may run ahead of the history's.
    clock_slack_hours: Annotated[int, msgspec.Meta(ge=0, le=48)] = 0
    files: dict[str, FileSettings] = msgspec.field(default_factory=dict)
    trackers: dict[str, TrackerSettings] = msgspec.field(default_factory=dict)

    def for_file(self, path: Path) -> FileSettings:
        """The settings under the file's name, or the end of its path, completed by those for all files."""
        full = path.absolute().as_posix()
        fitting = (own for name, own in self.files.items() if name == path.name or fnmatch(full, f"*/{name}"))
        own = next(fitting, FileSettings())
        return msgspec.structs.replace(
            own,
            encoding=own.encoding or self.encoding,
            date_order=own.date_order or self.date_order,
            time_zone=own.time_zone or self.time_zone,
        )
