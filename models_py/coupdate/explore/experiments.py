"""The study's stored results, by the name of a run: an experiment and its variant."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from operator import itemgetter
from typing import Any

from coupdate.api import Codebase
from coupdate.api.experiments import DATA_HINTS, label_of, ratio_text
from coupdate.explore.memory import Rows, Source, remembered


def _run(row: dict[str, Any]) -> str:
    return label_of(row["experiment"], row["variant"])


def _of_runs(rows: Rows, runs: Sequence[str]) -> Rows:
    return [{"run": _run(row)} | row for row in rows if _run(row) in runs]


@remembered
def _results(codebase: Codebase) -> Rows:
    return codebase.experiments.results() if codebase.warehouse.exists() else []


@remembered
def _top_nodes(codebase: Codebase) -> Rows:
    return codebase.experiments.top_nodes() if codebase.warehouse.exists() else []


@remembered
def catalogue(codebase: Codebase) -> Rows:
    """Every experiment, with a `status` that says what is needed to run it."""
    return [{"run": _run(row), "status": _status(row)} | row for row in codebase.experiments.listed()]


def _status(row: dict[str, Any]) -> str:
    if row["has_results"]:
        return "has results"
    if row["missing"]:
        return f"needs {DATA_HINTS[row['missing'][0]]}".replace("`", "")
    return f"run: coupdate experiment {row['experiment']}"


def finished(source: Source) -> dict[str, str]:
    """The runs that have results, with their descriptions."""
    descriptions = {row["run"]: row["description"] for row in catalogue(source)}
    return {_run(row): descriptions.get(_run(row), "") for row in _results(source)}


@remembered
def setups(codebase: Codebase) -> dict[str, str]:
    """For each run, its period and files in words. The latest run comes last."""
    return {_run(row): _setup(row) for row in codebase.experiments.setups()}


def _setup(row: dict[str, Any]) -> str:
    last = row["until"] - timedelta.resolution  # the end itself is outside the period
    files = f", only files of type {', '.join(row['extensions'])}" if row["extensions"] else ""
    return f"{row['since']:%Y-%m-%d} to {last:%Y-%m-%d}, split on {row['split']:%Y-%m-%d}{files}"


def comparable(source: Source) -> list[str]:
    """The runs on the same period and files as the latest."""
    known = setups(source)
    latest = next(reversed(known.values()), None)
    return [run for run in finished(source) if known[run] == latest]


def results(source: Source, runs: Sequence[str]) -> Rows:
    """A row for each ratio that was asked for."""
    descriptions, known = finished(source), setups(source)
    return [
        row
        | {"description": descriptions[row["run"]], "period": known[row["run"]]}
        | {"trained_at": ratio_text(row["trained_ratio"])}
        for row in _of_runs(_results(source), runs)
    ]


def classifiers(source: Source, runs: Sequence[str]) -> Rows:
    """A row for each training set, with the ratios that were `asked` for it: those beyond the data share one."""
    return [
        same[0] | {"asked": [row["ratio"] for row in same]}
        for same in _alike(results(source, runs), "training_not_relevant")
    ]


def points(source: Source, runs: Sequence[str], x: str, y: str) -> Rows:
    """A row for each place on a plot of `x` and `y`, which counts the `ratios` asked for that lie there."""
    return [
        same[0] | {"ratios": len(same), "trained_at": ", ".join(dict.fromkeys(row["trained_at"] for row in same))}
        for same in _alike(results(source, runs), x, y)
    ]


def best_classifiers(source: Source, runs: Sequence[str]) -> Rows:
    """For each run and protocol, the one that came nearest to a perfect classifier."""
    return [min(own, key=itemgetter("distance")) for own in _alike(classifiers(source, runs))]


def _alike(rows: Rows, *columns: str) -> list[Rows]:
    """The rows in groups that agree in their run, protocol and `columns`."""
    groups = defaultdict(list)
    for row in rows:
        groups[itemgetter("run", "protocol", *columns)(row)].append(row)
    return list(groups.values())


def top_attributes(source: Source, run: str) -> Rows:
    return _with_context(source, run, _top_nodes(source), "protocol")


@remembered
def rules(codebase: Codebase, run: str, ratio: int) -> Rows:
    """Empty for a learner that makes none."""
    names = [row["experiment"] for row in results(codebase, [run])[:1]]
    return _with_context(codebase, run, codebase.experiments.rules(names, ratio), "protocol", "ratio")


def _with_context(source: Source, run: str, rows: Rows, *keys: str) -> Rows:
    """The run's rows, each with the columns of the result that has the same `keys`."""
    key = itemgetter(*keys)
    found = {key(row): row for row in results(source, [run])}
    return [found[key(row)] | row for row in _of_runs(rows, [run])]
