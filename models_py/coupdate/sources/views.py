"""A log of the files that people looked at (`build --views`), for the thesis's third class (appendix A)."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from coupdate.progress import note
from coupdate.sources import alignment, imports
from coupdate.sources.job import Job
from coupdate.warehouse.database import append

if TYPE_CHECKING:
    import polars as pl

_COLUMNS = {
    "user": ["viewer", "user name", "user id", "author", "developer", "login"],
    "time": ["viewed at", "timestamp", "date time", "date"],
    "file": ["path", "file path", "file name"],
    "visit": ["visit id", "session", "session id"],
}
_REQUIRED = ("user", "time", "file")
_HELD = "select hash(viewer, viewed_at, path), bit_xor(distinct hash(visit)) from raw.views group by 1"


def land(job: Job) -> None:
    for path in job.views:
        _land_file(job, path)


def _land_file(job: Job, path: Path) -> None:
    import polars as pl

    from coupdate.sources.exports import dates, tables
    from coupdate.sources.exports import file as exports

    export = exports.open_export(path, job.settings.imports, lambda: alignment.committed_files(job))
    table = tables.read_table(export, _COLUMNS, _REQUIRED, paths=["file"])
    if table.frame.is_empty():
        raise export.error("has no rows")
    table.require_values(_REQUIRED)
    # Editors log whole paths, and on Windows with backslashes.
    file = pl.col("file").str.replace_all("\\", "/", literal=True).str.strip_prefix("./")
    for repository in job.repositories:
        root = f"{repository.root.as_posix()}/"
        file = pl.when(file.str.starts_with(root)).then(repository.prefix + file.str.strip_prefix(root)).otherwise(file)
    views = dates.parse_dates(table, ["time"], required=True).select(
        viewer="user",
        viewed_at="time",
        path=file,
        visit="visit",
    )
    views = _align(job, path, views).unique(maintain_order=True)
    _store(job, imports.admit(job, export, "views", "table", {"raw.views": views}), views)


def _align(job: Job, origin: Path, views: pl.DataFrame) -> pl.DataFrame:
    """Spell the paths as the history does. Each user may have the code in a folder of their own."""
    import polars as pl

    known = alignment.paths_ever_committed(job) | alignment.landed_paths(job)
    shifts = {
        viewer: alignment.evident_shift(set(own["path"]), known)
        for (viewer,), own in views.partition_by("viewer", as_dict=True).items()
    }
    paths = [shifts[viewer].apply(path) for viewer, path in views.select("viewer", "path").iter_rows()]
    alignment.require_known(origin, paths, known)
    for shift in sorted(set(shifts.values())):
        shift.announce(origin)
    if known and (unknown := set(paths) - known):
        note(f"{origin.name}: {len(unknown):,} of its files, such as '{min(unknown)}', are not in the history.")
    return views.with_columns(path=pl.Series(paths))


def _store(job: Job, arrival: imports.Arrival, views: pl.DataFrame) -> None:
    """A view is an event, so files add up. Only a file that is read again, maybe under new settings, replaces any."""
    import polars as pl

    con = job.con
    before = imports.snapshot(con, _HELD)
    name = imports.register(con, arrival, next(iter(arrival.namesakes), None))
    version = {"name": name, "digest": arrival.digest}
    con.execute("delete from raw.views where source = $name and digest = $digest", version)
    append(con, "raw.views", views.with_columns(source=pl.lit(name), digest=pl.lit(arrival.digest)))
    con.execute(
        """
        delete from raw.views as old using raw.views as new
        where old.source = $name and new.source = $name and new.digest = $digest and old.digest != $digest
            and old.viewer = new.viewer and old.viewed_at = new.viewed_at and old.path = new.path
        """,
        version,
    )
    imports.conclude(con, arrival, name, before, imports.snapshot(con, _HELD))
