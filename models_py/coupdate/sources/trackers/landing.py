"""Land an export in `raw.issues`. Each import keeps its own rows, and `stg_issues` picks the latest."""

from pathlib import Path

import polars as pl

from coupdate.progress import note
from coupdate.sources import imports
from coupdate.sources.exports.file import open_export
from coupdate.sources.job import Job
from coupdate.sources.trackers.identity import assign_trackers
from coupdate.sources.trackers.reader import read_export
from coupdate.sources.trackers.recency import date_rows
from coupdate.warehouse.database import Connection, append, column

# What an export may or may not tell of an issue, but for the time of closing.
_FACTS = ("title", "body", "type", "labels", "status", "reporter", "created_at", "updated_at", "site", "project")
_LATEST = ", ".join(f"arg_max({fact}, imported_at)" for fact in (*_FACTS, "closed_at"))
_HELD = f"""
    select hash(tracker, issue_id), hash({_LATEST}) from raw.issues
    where tracker in (select unnest(?::text[])) group by 1
"""


def land_export(job: Job, path: Path) -> None:
    con, export = job.con, open_export(path, job.settings.imports)
    found = read_export(export)
    if found.issues.is_empty() and found.pull_requests.is_empty():
        raise export.error("holds no issues" + (f", only {found.skipped:,} hidden bugs" if found.skipped else ""))
    arrival = imports.admit(job, export, "issues", found.format, {"raw.issues": found.issues})
    issues = assign_trackers(con, found.issues, export, arrival)
    trackers = issues["tracker"].unique().to_list()
    before = imports.snapshot(con, _HELD, [trackers])
    source = imports.register(con, arrival, _continued_import(con, arrival, trackers))

    # The same content is read again, since the settings for it may have changed.
    for table in ("raw.issues", "raw.pull_requests"):
        con.execute(f"delete from {table} where source = ? and digest = ?", [source, arrival.digest])
    issues, outdated = date_rows(con, issues, arrival.time, job.settings.imports.closed_statuses)
    version = {"source": pl.lit(source), "digest": pl.lit(arrival.digest)}
    append(con, "raw.issues", issues.with_columns(**version))
    pulls = found.pull_requests.select(
        *("site", "title", "body", "created_at", "updated_at", "closed_at"),
        number="issue_id",
        host=pl.lit("gitlab" if found.format == "gitlab" else "github"),
        imported_at=pl.lit(arrival.time),
    )
    append(con, "raw.pull_requests", pulls.with_columns(**version))
    _drop_superseded(con, source)

    read = f"{issues.height:,} issue{'s' * (issues.height != 1)}"
    read += f" and {pulls.height:,} pull request(s)" if pulls.height else ""
    left_out = f"; left out {found.skipped:,} hidden bug(s)" if found.skipped else ""
    left_out += f"; left out {found.repeats:,} earlier row(s) of a repeated issue" if found.repeats else ""
    note(f"Read {read} from {path} ({found.format}){left_out}.")
    if outdated:
        note(
            f"For {outdated:,} of them a newer export was imported before, so this one only fills gaps. "
            "If this one is the newer, export each issue's time of update, or remove the other import."
        )
    imports.conclude(con, arrival, source, before, imports.snapshot(con, _HELD, [trackers]))


def _continued_import(con: Connection, arrival: imports.Arrival, trackers: list[str]) -> str | None:
    """The import of this path that has one of these trackers, or that like this file has pull requests alone."""
    for name in arrival.namesakes:
        held = column(con, "select distinct tracker from raw.issues where source = ?", [name])
        if held == trackers or set(held) & set(trackers):
            return name
    return None


def _drop_superseded(con: Connection, source: str) -> None:
    """Forget an import's earlier version of a row, unless it tells something that the later one lacks."""
    later = "old.source = $1 and new.source = $1 and new.imported_at > old.imported_at"
    tells_all = " and ".join(f"(old.{fact} is null or new.{fact} is not null)" for fact in _FACTS)
    con.execute(
        f"""
        delete from raw.issues as old using raw.issues as new
        where {later} and new.tracker = old.tracker and new.issue_id = old.issue_id and {tells_all}
            and (old.closed_at is null or new.closed_at is not null or new.status != old.status)
        """,
        [source],
    )
    con.execute(
        f"""
        delete from raw.pull_requests as old using raw.pull_requests as new
        where {later} and new.number = old.number and new.host = old.host and new.site is not distinct from old.site
            and (new.site is not null or new.title = old.title) and (old.body is null or new.body is not null)
            and coalesce(new.updated_at >= old.updated_at, true)
        """,
        [source],
    )
