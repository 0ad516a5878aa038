"""Stored results, for the command line, the app and notebooks. Reading them needs only DuckDB."""

from collections.abc import Sequence
from typing import Any

from coupdate.errors import CoupdateError
from coupdate.study import catalogue
from coupdate.warehouse.store import Warehouse

Rows = list[dict[str, Any]]

TOP_LEVELS = 9
DATA_HINTS = {
    "history": "updates: run `coupdate build` in a repository, or with `--log FILE`",
    "source": "parsed source files: build from a repository, or with `--parse-db`",
    "comments": "comments of parsed source files: build from a repository, or with `--parse-db`",
    "issues": "issues that updates cite: run `coupdate build --issues FILE`",
    "views": "a log of viewed files: run `coupdate build --views FILE`",
}

# For each need, the table, or part of one, that must have a row.
_DATA = {
    "history": "group_sizes",
    "source": "raw.blob_symbols",
    "comments": "raw.blob_comments",
    "issues": "issues where updates > 0",
    "views": "raw.views",
}
_NAMED = "(len($names) = 0 or list_contains($names, experiment))"
_IN_ORDER = "try_cast(experiment as integer) nulls last, experiment, variant"


def available_data(warehouse: Warehouse) -> set[str]:
    """Which of the needs that experiments name the warehouse can meet."""
    tables = _tables(warehouse)
    return {
        need for need, rows in _DATA.items() if rows.split()[0] in tables and warehouse.rows(f"from {rows} limit 1")
    }


def experiments(warehouse: Warehouse) -> Rows:
    """Every experiment, what data it needs, which of that is missing, and whether it has results."""
    available = available_data(warehouse)
    done = {(row["experiment"], row["variant"]) for row in results(warehouse)}
    return [
        {
            "experiment": row.experiment,
            "variant": row.variant,
            "description": row.description,
            "needs": row.needs,
            "missing": [need for need in row.needs if need not in available],
            "has_results": (row.experiment, row.variant) in done,
        }
        for row in catalogue.load(warehouse)
    ]


def results(warehouse: Warehouse, names: Sequence[str] = ()) -> Rows:
    """Rows of `experiment_results`, with the two protocols of a ratio next to each other."""
    return _rows(warehouse, f"from experiment_results where {_NAMED} order by {_IN_ORDER}, ratio, protocol desc", names)


def ratio_text(trained_ratio: float) -> str:
    """Such as 1:50 or 1:0.12."""
    return f"1:{trained_ratio:.2g}" if trained_ratio < 1 else f"1:{round(trained_ratio, 1):g}"


def setups(warehouse: Warehouse) -> Rows:
    """The period and the files that each stored run studied, the latest run last."""
    sql = f"""
        select experiment, variant, since, split, until,
            list_sort(json_extract_string(settings, '$.study.extensions[*]')) as extensions
        from learned.experiment_sweeps where {_NAMED} group by all order by max(finished_at)
    """
    return _rows(warehouse, sql, ())


def top_nodes(warehouse: Warehouse, names: Sequence[str] = ()) -> Rows:
    """Table 4.26: the highest level at which a sweep's trees test each attribute, and how often they do there."""
    sql = f"""
        select experiment, variant, protocol, level, sum(nodes) as frequency,
            concat_ws(': ', attribute, word) as attribute
        from learned.experiment_sweeps join learned.experiment_tests as tests using (sweep_id)
        where {_NAMED} and level < {TOP_LEVELS}
        group by experiment, variant, protocol, level, tests.attribute, word
        qualify level = min(level) over (partition by experiment, variant, protocol, tests.attribute, word)
        order by {_IN_ORDER}, protocol desc, level, frequency desc, 6
    """
    return _rows(warehouse, sql, names)


def rules(warehouse: Warehouse, names: Sequence[str] = (), ratio: int | None = None) -> Rows:
    """The classifier of a ratio (by default the highest) as rules. The first whose conditions hold decides."""
    sql = f"""
        select experiment, variant, protocol, ratio, position, predicted, examples, errors, conditions
        from learned.experiment_sweeps join learned.experiment_rules using (sweep_id)
        where {_NAMED}
        qualify ratio = coalesce($ratio, max(ratio) over (partition by sweep_id))
        order by {_IN_ORDER}, protocol desc, position
    """
    if ratio is not None and all(row["ratio"] != ratio for row in results(warehouse, names)):
        raise CoupdateError(f"No rules are stored for ratio {ratio}. The results name the ratios that were run.")
    return _rows(warehouse, sql, names, ratio=ratio)


def used_words(warehouse: Warehouse, sweep_id: str, bag: str) -> set[str]:
    """The words of a bag that any classifier of a sweep tests."""
    sql = "select distinct word from learned.experiment_tests where sweep_id = ? and contains(attribute, ?)"
    return {row["word"] for row in warehouse.rows(sql, [sweep_id, bag]) if row["word"]}


def _rows(warehouse: Warehouse, sql: str, names: Sequence[str], **params: object) -> Rows:
    """Nothing before a whole build."""
    if "experiment_results" not in _tables(warehouse):
        return []
    return warehouse.rows(sql, {"names": list(names), **params})


def _tables(warehouse: Warehouse) -> set[str]:
    if not warehouse.exists():
        return set()
    rows = warehouse.rows("select table_schema || '.' || table_name as name from information_schema.tables")
    return {row["name"].removeprefix("main.") for row in rows}
