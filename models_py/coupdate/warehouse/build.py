"""Creates or refreshes a warehouse."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from coupdate.progress import note
from coupdate.settings import load_settings
from coupdate.warehouse import analyst, database
from coupdate.warehouse.job import Job
from coupdate.warehouse.origin import Origin, code_digest, find_origin
from coupdate.warehouse.store import Draft, Warehouse

ENGINES = ("duckdb", "spark")


def build(
    repo: Path | str | None = None,
    *,
    warehouse: Warehouse | Path | str | None = None,
    logs: Sequence[Path | str] = (),
    issues: Sequence[Path | str] = (),
    parse_db: Sequence[Path | str] = (),
    views: Sequence[Path | str] = (),
    only: Sequence[str] = (),
    study_snapshots: Sequence[datetime] = (),
    remove_imports: Sequence[str] = (),
    check_imports: bool = True,
    learn: bool = True,
    force: bool = False,
) -> Warehouse:
    """Bring a warehouse up to date with a repository and with exports, and return it.

    `only` holds dbt selectors for a quick, partial first build, which reads no file's content and learns nothing.
    `study_snapshots` also reads the source as it was before each of those times.
    `force` derives everything again even though nothing seems new.
    """
    exports = [[Path(file) for file in files] for files in (logs, issues, parse_db, views)]
    store, origin = find_origin(repo, warehouse, has_log=bool(logs), has_exports=any(exports))
    settings = load_settings(origin.home)

    def state_of(meta: dict[str, str]) -> dict[str, str]:
        models = analyst.digest(analyst.registered(store, meta))
        inputs = (origin.fingerprint(), settings.rows(), models, code_digest())
        return {"models": models, "inputs": hashlib.sha256(repr(inputs).encode()).hexdigest()}

    def is_current(meta: dict[str, str]) -> bool:
        is_enough = "complete" in meta or (only and set(only) <= set(meta.get("selected", "").split("\n")))
        is_asked = force or any(exports) or study_snapshots or remove_imports
        return bool(is_enough) and not is_asked and meta.get("inputs") == state_of(meta)["inputs"]

    if is_current(store.meta()):
        if not only:
            note("The warehouse is up to date.")
        return store
    with store.write(settings) as draft:
        with draft.connect() as con:
            meta = database.get_meta(con)
            for name in remove_imports:
                from coupdate.sources.imports import remove

                remove(con, name)
            job = Job(con, settings, origin.repository, *exports, check_imports=check_imports)
        if not is_current(meta):  # the build that we waited for may have done our work
            # Part of a complete warehouse cannot be refreshed alone: its tables share their ids.
            _refresh(draft, job, origin, meta, state_of(meta), () if "complete" in meta else only, study_snapshots)
    return store


def _refresh(
    draft: Draft,
    job: Job,
    origin: Origin,
    meta: dict[str, str],
    state: dict[str, str],
    only: Sequence[str],
    study_times: Sequence[datetime],
) -> None:
    from coupdate.warehouse import snapshots, steps
    from coupdate.warehouse.dbt import run_models

    with draft.connect() as con:
        job = replace(job, con=con)
        steps.land_updates(job, origin.head)
        steps.note_gaps(job)
        mainline = snapshots.read_mainline(con, from_git=job.repository is not None)
        plan = snapshots.plan_training(mainline, job.settings.ranking.windows)
        steps.land_snapshots(job, mainline, () if only else plan.windows, study_times)
        if not only:
            steps.land_contents(job, plan)

    if only:
        run_models(draft, only)
    elif "complete" in meta and meta.get("models") == state["models"] and "dbt_project" not in meta:
        run_models(draft, ["config.materialized:table"], ["tag:study"])  # views and seeds are as they should be
    else:
        run_models(draft, exclude=["tag:study"])

    with draft.connect() as con:
        if not only:
            steps.call("issues", "learn", replace(job, con=con))
        database.set_meta(
            con, **state, **origin.facts(draft.warehouse), built_at=datetime.now().astimezone().isoformat()
        )
        database.set_meta(con, complete=None if only else "true", selected="\n".join(only) or None)
