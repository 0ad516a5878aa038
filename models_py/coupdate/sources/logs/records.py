"""What every log reader returns, and the limits they share."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from string import whitespace  # ASCII only: a path may end in a no-break space
from typing import Literal

from coupdate.errors import CoupdateError

MAX_CHANGES = 5_000_000
TOO_MANY_CHANGES = f"holds more than {MAX_CHANGES:,} changed files; export it in parts"
MAX_PATH_LENGTH = 4096
MAX_PATH_DEPTH = 100

_NOT_TEXT = re.compile(r"\x1b\[[0-9;]{0,20}m|\x00")

Action = Literal["A", "M", "D", "R"]


@dataclass(slots=True)
class Change:
    """One path of an update. Until folders are expanded, an added path's `old_path` is its copy source."""

    path: str
    action: Action = "M"
    old_path: str | None = None
    is_folder: bool | None = False  # None: the log does not say
    copied_from: str | None = None  # once folders are expanded: the source of a copy that is no rename
    added_lines: int | None = None  # None: the log does not count them
    removed_lines: int | None = None
    is_binary: bool | None = None


@dataclass(slots=True)
class Update:
    """One commit, revision, changelist or changeset."""

    update_id: str
    time: datetime | None = None
    author: str | None = None
    email: str | None = None
    message: str | None = None
    issue: str | None = None
    status: str | None = None
    changes: list[Change] = field(default_factory=list)


class LogError(CoupdateError):
    """A flaw in a log. `read_log` adds the file's name."""


def unexpected(number: int, line: str, expected: str) -> LogError:
    """The error for a line that does not belong where it stands."""
    return LogError(f"line {number} should be {expected}, but is {line[:80]!r}")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines without colours and trailing blanks. `splitlines` would also break at form feeds in messages."""
    return enumerate((line.rstrip(whitespace) for line in _NOT_TEXT.sub("", text).split("\n")), start=1)


def records(text: str, header: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str], list[tuple[int, str]]]]:
    """Each header with its line number and the numbered lines up to the next one."""
    start, current, lines = 0, None, list[tuple[int, str]]()
    for number, line in numbered_lines(text):
        if found := header.match(line):
            if current:
                yield start, current, lines
            start, current, lines = number, found, []
        else:
            lines.append((number, line))
    if current:
        yield start, current, lines


def iso_time(text: str, where: str) -> datetime:
    """An ISO 8601 time in UTC. One without a zone is taken as it stands."""
    try:
        time = datetime.fromisoformat(text.replace(" +", "+").replace(" -", "-"))
        return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
    except (ValueError, OverflowError):
        raise LogError(f"{where} has the impossible date {text[:40]!r}") from None


def split_author(text: str) -> tuple[str | None, str | None]:
    """`Name <address>` as name and address."""
    name, bracket, address = text.strip().rpartition("<")
    if bracket and address.endswith(">"):
        return name.strip() or address[:-1], address[:-1]
    return text.strip() or None, None


def by_number(updates: list[Update]) -> list[Update]:
    """Oldest first, for systems that number their updates."""
    return sorted(updates, key=lambda update: int(update.update_id))


def clean_path(path: str) -> str:
    """A path relative to its root, with forward slashes."""
    parts = [part for part in path.strip(whitespace).split("/") if part not in ("", ".")]
    if len(path) > MAX_PATH_LENGTH or len(parts) > MAX_PATH_DEPTH:
        raise LogError(
            f"the path {path[:60]!r}... is past the limit of {MAX_PATH_LENGTH} characters or {MAX_PATH_DEPTH} folders"
        )
    return "/".join(parts)
