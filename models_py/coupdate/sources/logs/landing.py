"""Lands a log in `raw.updates` and `raw.changes`.

Each import keeps its own rows, so that removing one loses nothing of another.
dbt then makes an update that several sources hold count once.
"""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

import msgspec
import polars as pl

from coupdate.progress import note
from coupdate.sources import alignment, imports
from coupdate.sources.exports.file import EmptyError, Export, open_export
from coupdate.sources.job import Job
from coupdate.sources.logs.formats import SERVER_FORMATS
from coupdate.sources.logs.overlap import Overlap, find_overlaps
from coupdate.sources.logs.reading import Context, Log, read_log
from coupdate.warehouse.database import Connection, append, column

# Of an update that several logs hold, the copy that counts.
_HELD = """
    select hash(left(update_id, $n)), arg_max(hash(updated_at, author, message, issue, status, files), imported_at)
    from raw.updates
    join raw.imports on source = name
    join (
        select source, update_id, bit_xor(hash(path, old_path, status)) as files from raw.changes group by all
    ) using (source, update_id)
    where source in (select unnest($sources::text[]))
    group by 1
"""


def land_log(job: Job, path: Path) -> None:
    """Read, check and store one file."""
    try:
        export, log = _read(job, path)
    except EmptyError:
        if job.log_options.may_be_empty:
            return
        raise
    con, tables = job.con, {"raw.updates": log.updates, "raw.changes": log.changes}
    arrival = imports.admit(job, export, "log", log.format, tables)
    overlaps = find_overlaps(con, log, arrival.time, job.settings.imports.closed_statuses)
    fitting = (old for old, its in arrival.namesakes.items() if its == log.format and overlaps[old].can_be_same)
    continued = arrival.read_by or next(fitting, None)
    same_history = {old: found for old, found in overlaps.items() if found.is_same or old == continued}
    id_length = min((found.id_length for found in same_history.values()), default=Overlap().id_length)
    before = imports.snapshot(con, _HELD, {"n": id_length, "sources": list(same_history)})

    # Of two logs the later import counts, so one that is evidently older is dated before the other.
    newer = [found.imported_at for old, found in same_history.items() if found.outdated and old != continued]
    arrival = replace(arrival, time=min([arrival.time, *(time - timedelta(microseconds=1) for time in newer)]))
    name = imports.register(con, arrival, continued)
    _merge(con, name, log, overlaps.get(name, Overlap()))

    count = len(log.updates)
    notes = [f"Read {count:,} update{'s' * (count != 1)} from {path.name} ({log.format}).", *log.notes]
    if not continued and (others := [old for old in arrival.namesakes if not overlaps[old].can_be_same]):
        notes.append(f"They are other updates than those of the same ids in {others[0]}, so both logs are kept.")
    if outdated := set().union(*(found.outdated for found in same_history.values())):
        notes.append(f"For {len(outdated):,} of them a newer log was imported before, and it stands.")
    note(" ".join(notes))
    after = imports.snapshot(con, _HELD, {"n": id_length, "sources": [name, *same_history]})
    imports.conclude(con, arrival, name, before, after)


def _read(job: Job, path: Path) -> tuple[Export, Log]:
    export = open_export(path, job.settings.imports, lambda: alignment.committed_files(job))
    if encoding := job.log_options.encoding:
        export = replace(export, settings=msgspec.structs.replace(export.settings, encoding=encoding))
    context = Context(partial(_known_files, job, export), partial(_files_before, job.con))
    return export, _align(job, path, read_log(export, job.settings.imports, context, job.log_options.format))


def _align(job: Job, origin: Path, log: Log) -> Log:
    """Beside a repository, a log must be about its files. It may have been made in a folder above or below."""
    known = alignment.paths_ever_committed(job)
    if not known:
        return log
    paths = {*log.changes["path"], *log.changes["old_path"].drop_nulls()}
    has_root = log.format in SERVER_FORMATS and job.settings.imports.log_root is not None
    shift = alignment.Shift() if has_root else alignment.evident_shift(paths, known)
    shifted = {path: shift.apply(path) for path in paths}
    advice = "To study it alone, give it a new --warehouse DIR and no REPO."
    if log.format in SERVER_FORMATS:
        advice += " If the code's root is another folder on the server, set imports.log_root."
    alignment.require_known(origin, shifted.values(), known | alignment.landed_paths(job), advice)
    shift.announce(origin)
    copied = {path: shift.apply(path) for path in log.changes["copied_from"].drop_nulls()}
    return replace(
        log, changes=log.changes.with_columns(pl.col("path", "old_path", "copied_from").replace(shifted | copied))
    )


def _merge(con: Connection, name: str, log: Log, overlap: Overlap) -> None:
    """A later version of a log replaces the updates that it holds again, and leaves the others."""
    for table in ("raw.updates", "raw.changes"):
        query = f"delete from {table} where source = ? and update_id in (select unnest(?::text[]))"
        con.execute(query, [name, overlap.replaced])
    kept = con.execute("update raw.updates set position = -1 - position where source = ?", [name]).fetchall()[0][0]
    for table, frame in (("raw.updates", log.updates), ("raw.changes", log.changes)):
        append(con, table, frame.filter(~pl.col("update_id").is_in(overlap.outdated)).with_columns(source=pl.lit(name)))
    if kept:
        # The kept rows have negative positions for now, and go first among those of one time.
        con.execute(
            """
            update raw.updates set position = merged.position
            from (
                select update_id, row_number() over (order by landed_at, position >= 0, abs(position)) - 1 as position
                from raw.updates where source = $name
            ) as merged
            where source = $name and updates.update_id = merged.update_id
            """,
            {"name": name},
        )


def _known_files(job: Job, export: Export) -> set[str]:
    """The repository's files and those of other exports, with which a server's paths should agree."""
    query = """
        select distinct path from raw.changes
        where source in (select name from raw.imports where kind = 'log' and digest != ?)
    """
    return alignment.committed_files(job).union(column(job.con, query, [export.digest]))


def _files_before(con: Connection, time: datetime) -> set[str]:
    """What earlier exports had left in place by then, since a later one may move or delete its folder."""
    query = """
        with earlier as (
            select path, old_path, changes.status, (landed_at, position) as moment
            from raw.changes join raw.updates using (source, update_id)
            where source not in (select source from raw.repositories)
                and updated_at < ? and updates.status is distinct from 'pending'
        ),
        events as (
            select path, status != 'D' as is_there, moment from earlier
            union all
            select old_path, false, moment from earlier where status = 'R'
        )
        select path from events group by path having max_by(is_there, moment)
    """
    return set(column(con, query, [time]))
