"""The study's stored results, by the name of a run: an experiment and its variant."""

from collections.abc import Sequence
from typing import Any

from coupdate.explore.memory import Rows, remembered
from coupdate.study import results
from coupdate.study.catalogue import label_of
from coupdate.warehouse.store import Warehouse


def _run(row: dict[str, Any]) -> str:
    return label_of(row["experiment"], row["variant"])


def _of_runs(rows: Rows, runs: Sequence[str]) -> Rows:
    return [{"run": _run(row)} | row for row in rows if _run(row) in runs]


_results = remembered(results.results)
_top_nodes = remembered(results.top_nodes)


@remembered
def catalogue(warehouse: Warehouse) -> Rows:
    """Every experiment, with a `status` that says what is needed to run it."""
    return [{"run": _run(row), "status": _status(row)} | row for row in results.experiments(warehouse)]


def _status(row: dict[str, Any]) -> str:
    if row["has_results"]:
        return "has results"
    if row["missing"]:
        return f"needs {results.DATA_HINTS[row['missing'][0]]}".replace("`", "")
    return f"run: coupdate experiment {row['experiment']}"


def finished(warehouse: Warehouse) -> dict[str, str]:
    """The runs that have results, with their descriptions."""
    descriptions = {row["run"]: row["description"] for row in catalogue(warehouse)}
    return {_run(row): descriptions.get(_run(row), "") for row in _results(warehouse)}


def points(warehouse: Warehouse, runs: Sequence[str]) -> Rows:
    return _of_runs(_results(warehouse), runs)


def best_points(warehouse: Warehouse, runs: Sequence[str]) -> Rows:
    """For each run and protocol, the ratio that came nearest to a perfect classifier."""
    best: dict[tuple[str, str], dict[str, Any]] = {}
    for row in points(warehouse, runs):
        key = row["run"], row["protocol"]
        if key not in best or row["distance"] < best[key]["distance"]:
            best[key] = row
    return list(best.values())


def top_attributes(warehouse: Warehouse, run: str) -> Rows:
    return _of_runs(_top_nodes(warehouse), [run])


@remembered
def rules(warehouse: Warehouse, run: str, ratio: int) -> Rows:
    """Empty for a learner that makes none."""
    names = [row["experiment"] for row in points(warehouse, [run])[:1]]
    return _of_runs(results.rules(warehouse, names, ratio), [run])
