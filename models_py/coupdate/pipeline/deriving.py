"""Derives the tables on DuckDB: from the compiled SQL, or through dbt when an analyst's project has a say in them."""

from collections.abc import Collection

from coupdate.pipeline import analyst, compiled
from coupdate.warehouse.draft import Draft
from coupdate.warehouse.record import Record, Stage

_KINDS = ("seed", "table", "view")


def counting() -> set[str]:
    """The relations that say which updates count. They come first, since they decide what else is read."""
    return compiled.with_ancestors(["py_commits", "py_mainline", "py_updates", "py_update_commits"])


def wanted(stage: Stage, selected: Collection[str]) -> set[str]:
    """The relations that a warehouse has at a stage."""
    if stage >= Stage.DERIVED:
        return compiled.named(*_KINDS)
    answering = (name for name in compiled.named(*_KINDS) if not compiled.relations()[name].is_for_reports)
    return compiled.with_ancestors([*selected, *(answering if stage == Stage.INDEXED else ())]) | counting()


def derive(draft: Draft, record: Record | None, names: Collection[str], *, runs_analyst: bool) -> None:
    """Make these of our relations. `record` says whether an analyst's project is registered."""
    if record and runs_analyst:
        from coupdate.pipeline.dbt import run_models

        run_models(draft, analyst.prepared(draft.warehouse_folder, record), sorted(names))
        return
    with draft.connect() as con:
        replaced = analyst.replaced_seeds(draft.warehouse_folder, record) & compiled.held(con).keys()
        if not replaced:
            compiled.create(con, names)
            return
        compiled.create(con, compiled.named("seed").intersection(names) - replaced)
    # The compiled SQL has our seeds' patterns written into it. So dbt runs, on our models and the analyst's rows.
    from coupdate.pipeline.dbt import run_models

    run_models(draft, analyst.OURS, sorted(names), ["resource_type:seed"])


def derive_with_analysts_models(draft: Draft, record: Record | None, done: Collection[str]) -> None:
    """Make all of the analyst's project and of ours, except the study's models and what is already done."""
    from coupdate.pipeline.dbt import run_models

    run_models(draft, analyst.prepared(draft.warehouse_folder, record), exclude=["tag:study", *sorted(done)])


def drop_others(draft: Draft, record: Record | None, names: Collection[str]) -> None:
    """Drop what an earlier build made and this one does not, since it would keep rows that are no longer true."""
    if record and (left := set(record.relations).difference(names)):
        with draft.connect() as con:
            compiled.drop(con, left)
