"""From a log file to the rows of `raw.updates` and `raw.changes`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime

import polars as pl

from coupdate.settings.imports import ImportSettings
from coupdate.sources.exports.file import EmptyError, Export
from coupdate.sources.logs import roots
from coupdate.sources.logs.folders import expand_folders
from coupdate.sources.logs.formats import SERVER_FORMATS, read_updates, recognise
from coupdate.sources.logs.records import Change, LogError, Update

_UPDATES: dict[str, pl.DataType] = {
    "update_id": pl.String(),
    "updated_at": pl.Datetime("us"),
    **dict.fromkeys(["author", "email", "message", "issue", "status"], pl.String()),
}
_CHANGES: dict[str, pl.DataType] = {
    **dict.fromkeys(["update_id", "path", "old_path", "status", "copied_from"], pl.String()),
    **dict.fromkeys(["added_lines", "removed_lines"], pl.Int64()),
    "is_binary": pl.Boolean(),
}


@dataclass(frozen=True)
class Context:
    """What the repository and earlier imports tell about a log that covers only part of a history."""

    known_files: Callable[[], Collection[str]] = frozenset
    files_before: Callable[[datetime], Collection[str]] = lambda _: ()


@dataclass(frozen=True)
class Log:
    format: str
    updates: pl.DataFrame
    changes: pl.DataFrame
    notes: list[str]


def read_log(export: Export, settings: ImportSettings, context: Context, expected: str | None = None) -> Log:
    """Raises `CoupdateError` for a file that is not a log, is damaged, or is not of the `expected` format."""
    if export.container == "text" and not export.text.strip():  # Windows writes a byte-order mark even so
        raise EmptyError(f"{export.path}: the file is empty")
    log_format = recognise(export)
    if expected not in (None, log_format):
        raise export.error(f"its format is {log_format}, and --version-control says {expected}")
    closed = {status.lower() for status in settings.closed_statuses}
    try:
        # Exports that were joined may overlap, and then the last copy of an update stands.
        read = read_updates(export, log_format, closed)
        updates = list({update.update_id: update for update in read}.values())
        undated = _lend_times(updates)
        notes = _to_files(updates, log_format, settings.log_root, context)
    except LogError as error:
        raise export.error(str(error)) from None
    if not updates:
        raise EmptyError(f"{export.path}: holds no update that changes a file.")
    updates = [update for update in updates if update.changes]
    if not updates:
        raise export.error(" ".join(["holds no update that changes a file.", *notes]))
    if undated:
        notes.append(f"{undated:,} of them had no usable date, and took that of the update before.")
    if waiting := Counter(u.status for u in updates if u.status and u.status not in closed):
        statuses = ", ".join(f"{count:,} {status[:30]!r}" for status, count in waiting.most_common(5))
        notes.append(f"Updates that are not closed do not count ({statuses}); see imports.closed_statuses.")
    return Log(log_format, _update_rows(updates), _change_rows(updates), notes)


def _lend_times(updates: list[Update]) -> int:
    """Gives each update without a time that of the one before it, or else the first there is. Returns how many."""
    undated = sum(update.time is None for update in updates)
    time = next((update.time for update in updates if update.time), None)
    for update in updates:
        time = update.time = update.time or time
    return undated


def _to_files(updates: list[Update], log_format: str, root: str | None, context: Context) -> list[str]:
    """Leaves each update with changes of files, relative to the code's root."""
    if log_format not in SERVER_FORMATS:
        for update in updates:
            if any("" in (change.path, change.old_path) for change in update.changes):
                raise LogError(f"update {update.update_id[:64]} lists the root folder where a file should be")
        return []
    relative = roots.find_root(updates, log_format, context.known_files()) if root is None else roots.under(root)
    outside = roots.make_relative(updates, relative)
    # A pending changelist has not happened yet, so it must not move or delete anything.
    submitted = [update for update in updates if not update.status]
    start = min((update.time for update in submitted if update.time), default=None)
    expand_folders(submitted, context.files_before(start) if start else ())
    for update in updates:
        if update.status:
            expand_folders([update], ())
    if not outside:
        return []
    return [f"Left out {len(outside):,} changes outside the code's root, such as /{outside[0]}; see imports.log_root."]


def _update_rows(updates: list[Update]) -> pl.DataFrame:
    rows = [(u.update_id, u.time, u.author, u.email, u.message, u.issue, u.status) for u in updates]
    return pl.DataFrame(rows, _UPDATES, orient="row").with_columns(
        pl.col("author", "message").str.normalize("NFC"),
        position=pl.int_range(pl.len(), dtype=pl.Int32),
        landed_at=pl.col("updated_at").cum_max(),
    )


def _change_rows(updates: list[Update]) -> pl.DataFrame:
    rows = [
        (u.update_id, c.path, c.old_path, c.action, c.copied_from, c.added_lines, c.removed_lines, c.is_binary)
        for u in updates
        for c in _once_each(u.changes)
    ]
    return pl.DataFrame(rows, _CHANGES, orient="row")


def _once_each(changes: list[Change]) -> list[Change]:
    """A table may list a file twice. A later edit must not hide that it was added or renamed."""
    by_path: dict[str, Change] = {}
    for change in changes:
        if change.action != "M" or change.path not in by_path:
            by_path[change.path] = change
    renamed = {change.old_path for change in by_path.values()}
    return [change for change in by_path.values() if change.action != "D" or change.path not in renamed]
