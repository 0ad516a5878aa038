"""Carries out a plan on a draft: land raw rows, derive the tables, and learn."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from coupdate.digests import digest
from coupdate.issues.tracked import link_summary
from coupdate.pipeline import analyst, compiled, deriving, landing, line_counts, snapshots
from coupdate.pipeline.origin import Origin
from coupdate.pipeline.plan import Plan, State
from coupdate.pipeline.request import Request
from coupdate.progress import note
from coupdate.sources.job import Job
from coupdate.sources.mentions import land_mentions
from coupdate.warehouse import database, mainline
from coupdate.warehouse.database import Connection
from coupdate.warehouse.draft import Draft
from coupdate.warehouse.record import LAYOUT, Record, Stage, write_record

_SHARED_POSITION = "(select max(position) from raw.updates where source = $1 and update_id = $2)"
# Answers given after the point where a rewrite or another branch parts from the earlier head knew too much.
_FORGET = f"""
    delete from learned.pair_relevance where as_of > (
        select coalesce(max(commit_seq), -1) from py_commits where source = $1 and position <= {_SHARED_POSITION}
    )
"""
# New commits may be older than another repository's. Answers given since then did not know them.
_BACKDATE = f"""
    update learned.pair_relevance set as_of = first_new - 1
    from (select min(commit_seq) as first_new from py_commits where source = $1 and position > {_SHARED_POSITION})
    where as_of >= first_new
"""


def carry_out(plan: Plan, request: Request, draft: Draft, origin: Origin, state: State, before: Record | None) -> None:
    """`before` is what the previous build recorded."""
    cluster = None
    if plan.engine == "spark":
        from coupdate.pipeline import spark

        cluster = spark.find_destination(draft.settings.spark, origin.home)
    with draft.connect() as con:
        exports = request.logs, request.issues, request.parse_db, request.views
        job = Job(con, draft.settings, origin.repositories, *exports, request.check_imports, request.log_options)
        draft.has_forgotten |= landing.land_updates(job, origin.heads, request.remove_imports)
        project = analyst.registered(draft.warehouse_folder, before) if plan.runs_analyst else None
        landing.land_lines(job, is_asked=project is not None and line_counts.is_named_in(project))

    names = deriving.wanted(plan.stage, plan.selected)
    deriving.drop_others(draft, before, names)
    due = compiled.named("table") | names.difference(before.relations) if before and plan.keeps_views else names
    counting = deriving.counting()
    deriving.derive(draft, before, counting & due, runs_analyst=plan.runs_analyst)
    with draft.connect() as con:
        trained_on, trains = _land_files(replace(job, con=con), plan, request, state, origin.home)

    learns = plan.stage == Stage.LEARNED
    if cluster:
        spark.derive(draft, before, cluster, trains=trains and learns)
    elif plan.runs_analyst and plan.stage > Stage.PARTIAL:
        deriving.derive_with_analysts_models(draft, before, done=counting)
    else:
        deriving.derive(draft, before, due - counting, runs_analyst=plan.runs_analyst)

    with draft.connect() as con:
        classified = ""
        if learns:
            if trains:
                with spark.training_features(draft, con) if cluster else nullcontext():
                    _train(con)
            classified = _learn(replace(job, con=con), origin.heads, before)
            _summarise(con)
        record = Record(
            home=origin.way_home(draft.warehouse_folder),
            repositories=origin.remembered(draft.warehouse_folder),
            stage=plan.stage,
            selected=plan.selected,
            relations=tuple(sorted(names)),
            engine=plan.engine,
            built_at=datetime.now(UTC).replace(microsecond=0),
            analyst=before.analyst if before else None,
            models=state.models,
            inputs=state.inputs,
            trained_on=trained_on if learns else "",
            classified=classified,
            settings=draft.settings.shaping_digest(),
            analyst_models=state.analyst_models,
        )
        write_record(con, record)
    if cluster:
        spark.describe_pairs(draft, cluster)
    if learns and plan.runs_analyst:
        from coupdate.pipeline.dbt import run_models

        # An analyst's table may read what was learned a moment ago.
        learned = ["source:ranking+,config.materialized:table", "source:issues+,config.materialized:table"]
        run_models(draft, analyst.prepared(draft.warehouse_folder, record), learned, ["package:coupdate"])
    if plan.runs_analyst and before and before.models != before.analyst_models and not draft.has_forgotten:
        draft.rewrite()  # the last build left the analyst's tables alone, so they may have held what it forgot


def derive_again(draft: Draft, record: Record) -> None:
    """Give an earlier release's warehouse today's models. What it holds and has learned stays."""
    with draft.connect() as con:
        landing.land_new_settings(con)
        landing.land_language_rules(con)
    names = deriving.wanted(record.stage, record.selected)
    deriving.drop_others(draft, record, names)
    deriving.derive(draft, record, names, runs_analyst=False)
    with draft.connect() as con:
        upgraded = {"layout": LAYOUT, "engine": "duckdb", "relations": tuple(sorted(names)), "models": "", "inputs": ""}
        write_record(con, msgspec.structs.replace(record, **upgraded))


def _land_files(job: Job, plan: Plan, request: Request, state: State, home: Path) -> tuple[str, bool]:
    """Land the snapshots and what is in them. Gives a digest of all that the ranker learns from, and if it is new."""
    points = mainline.read_mainline(job.con)
    windows = job.settings.ranking.windows if plan.stage >= Stage.DERIVED else 0
    training = snapshots.plan_training(points, windows, job.settings.history.until)
    imported = database.rows(job.con, "select name, digest from raw.imports order by name")
    ends = mainline.states_at(points, [point.update_id for window in training.windows for point in window])
    trained_on = digest(state.method, [[at.update_id for at in end.values()] for end in ends.values()], imported)
    trains = trained_on != plan.trained_on
    landing.land_snapshots(job, points, training, request.study_times, trains=trains)
    if plan.stage >= Stage.INDEXED:
        landing.land_contents(job, points, training)
    elif "hotspots" in plan.selected:
        from coupdate.sources.sizes import land_sizes

        land_sizes(job.con, job.repositories)
    if plan.reads_images:
        from coupdate.diagrams import contents
        from coupdate.diagrams import landing as images

        images.land(job, home)
        contents.land(job, is_parsed=plan.stage >= Stage.INDEXED)
    return trained_on, trains


def _train(con: Connection) -> None:
    from coupdate.ranking.training import learn

    learn.train(con)


def _learn(job: Job, heads: Mapping[str, str | None], before: Record | None) -> str:
    """Relate the files and classify the issues. Gives a digest of what the issues' types came from."""
    from coupdate.issues import stored as issue_types
    from coupdate.ranking.training import learn

    for repository in job.repositories:
        if before and (earlier := before.heads.get(repository.name)) and earlier != (head := heads[repository.name]):
            shared = repository.fork_point(earlier, head) if head else None
            job.con.execute(_BACKDATE if shared == earlier else _FORGET, [repository.source, shared])
    learn.relate(job.con)
    land_mentions(job.con, job.repositories)
    return issue_types.refresh(job, before.classified if before else "")


def _summarise(con: Connection) -> None:
    [(updates, files, missing)] = con.execute("select updates, files, missing_files from py_contents").fetchall()
    note(f"The warehouse holds {updates:,} update{'s' * (updates != 1)} and {files:,} file{'s' * (files != 1)}.")
    if missing:
        note(f"git lacks the content of {missing:,} of them, so only their history and paths count.")
    if linked := link_summary(con):
        note(linked)
