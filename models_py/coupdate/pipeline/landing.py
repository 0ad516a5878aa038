"""The first half of a build: the sources land their rows."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from coupdate.git import Repository
from coupdate.pipeline.snapshots import Training
from coupdate.progress import note
from coupdate.settings import Settings
from coupdate.sources import imports, logs, parse_db, trackers, views
from coupdate.sources.components import land_components
from coupdate.sources.exclusions import land_exclusions
from coupdate.sources.git.history import forget_others, land_history
from coupdate.sources.git.line_counts import land_line_counts
from coupdate.sources.git.patches import land_patches
from coupdate.sources.git.sites import land_own_sites
from coupdate.sources.git.trees import land_trees
from coupdate.sources.job import Job
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection
from coupdate.warehouse.line_counts import has_counts
from coupdate.warehouse.mainline import Point, last_before, states_at
from coupdate.warehouse.routines import forget_routines

_COMMITS = "select source, update_id from raw.updates semi join raw.repositories using (source)"


def land_updates(job: Job, heads: Mapping[str, str | None], remove_imports: Sequence[str]) -> bool:
    """Settings, exports and history: all that the pair tables and reports need. True if something held has gone."""
    job.con.execute(f"create temp table held_updates as {_COMMITS}")
    forget_others(job.con, job.repositories)
    job.con.execute("delete from raw.settings")
    database.append_plain_rows(job.con, "raw.settings", ("name", "value"), job.settings.rows())
    for name in remove_imports:
        imports.remove(job.con, name)
    for land in (logs.land, trackers.land, parse_db.land, views.land):
        land(job)
    for repository in job.repositories:
        land_history(job.con, repository, heads[repository.name])
        land_own_sites(job.con, repository)
        _note_gaps(job.con, repository)
    land_exclusions(job.con, job.settings.history.exclude)  # the training windows heed them
    gone = f"from held_updates except {_COMMITS} limit 1"
    return bool(remove_imports or database.scalar(job.con, gone))


def land_lines(job: Job, *, is_asked: bool) -> None:
    """Once a warehouse has counts of lines it gets those of every new commit, so that no sum is silently short."""
    if is_asked or has_counts(job.con):
        for repository in job.repositories:
            land_line_counts(job.con, repository)


def land_new_settings(con: Connection) -> None:
    """The defaults of the settings that the release which made the warehouse did not have."""
    known = set(database.column(con, "select name from raw.settings"))
    database.append_plain_rows(
        con, "raw.settings", ("name", "value"), (r for r in Settings().rows() if r[0] not in known)
    )


def land_language_rules(con: Connection) -> None:
    from coupdate.sources.parsing.landing import land_import_rules  # a report need not load the parser

    land_import_rules(con)


def land_snapshots(
    job: Job, mainline: Sequence[Point], training: Training, study_times: Sequence[datetime], *, trains: bool
) -> None:
    """The files at the head, at the start of each training window, and before each of the study's times."""
    con = job.con
    con.execute(
        "delete from raw.snapshots "
        "where purpose != 'study' or commit_id not in (select update_id from raw.updates where is_mainline)"
    )
    chosen: list[tuple[str, str, str | None]] = [(point.update_id, "head", None) for point in mainline[-1:]]
    chosen += [(start.update_id, "training", end.update_id) for start, end in training.windows if trains]
    held = database.column(con, "select commit_id from raw.snapshots")
    for point in {last_before(mainline, time) for time in study_times}:
        if point and point.update_id not in held:
            chosen.append((point.update_id, "study", None))
    database.append_plain_rows(con, "raw.snapshots", ("commit_id", "purpose", "until_id"), chosen)
    # Trees that training will want again stay, and with them their parsed blobs.
    points = database.column(con, "select commit_id from raw.snapshots")
    states = states_at(mainline, [*points, *(start.update_id for start, _ in training.windows)])
    parts = {point: {source: at.update_id for source, at in state.items()} for point, state in states.items()}
    land_trees(con, job.repositories, parts)
    land_exclusions(con, job.settings.history.exclude)
    land_components(con, job.settings.components)
    forget_routines(con)


def land_contents(job: Job, mainline: Sequence[Point], training: Training) -> None:
    """What is inside the files: diffs and parsed source."""
    from coupdate.sources.parsing import landing as parsing  # a report need not load the parser

    parsing.land(job)  # first: if that is large enough to load Polars, the diffs land quicker too
    after = training.diffs_after
    forgotten = states_at(mainline, [after.update_id])[after.update_id] if after else {}
    for repository in job.repositories:
        position = last.position if (last := forgotten.get(repository.source)) else 0
        land_patches(job.con, repository, position, job.settings.history.group_size_limit)


def _note_gaps(con: Connection, repository: Repository) -> None:
    """Say what an incomplete clone lacks, and how to get it."""
    clone = repository.name or "This"
    if repository.boundary:
        held = database.scalar(con, "select count(*) from raw.updates where source = ?", [repository.source])
        note(
            f"{clone} is a shallow clone: it lacks all history before its {held:,} commit(s). "
            "Get it with `git fetch --unshallow` (in GitHub Actions, `fetch-depth: 0`)."
        )
    if repository.lacks_objects:
        note(
            f"{clone} is a partial clone: it lacks old versions of files, so past diffs and renames with edits are "
            "not seen. Get them with `git fetch --refetch --no-filter`."
        )
