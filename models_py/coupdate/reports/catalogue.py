"""Every report by its name."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from coupdate.errors import CoupdateError
from coupdate.reports import (
    analyses,
    group_sizes,
    hotspots,
    maat,
    owners,
    routine_coupling,
    routine_history,
    scope,
    stale_diagrams,
    subsystems,
    trends,
)
from coupdate.reports.report import Report
from coupdate.warehouse.store import Warehouse


class Entry(NamedTuple):
    make: Callable[..., Report]  # from a warehouse and the options
    models: Sequence[str]  # the dbt models that it reads; none if it needs a whole build
    options: Sequence[str] = ()
    why_not_from_logs: str | None = None
    counts_bugs: bool = False
    scope: Sequence[str] = scope.OPTIONS  # those of the shared options that have a meaning for it
    names_people: bool = False
    needs_lines: bool = False


_THRESHOLDS = [field.name for field in fields(maat.Thresholds)]


def _coupling(warehouse: Warehouse, **options: Any) -> Report:
    thresholds = {name: options.pop(name) for name in _THRESHOLDS if name in options}
    return maat.coupling(warehouse, maat.Thresholds(**thresholds), **options)


def _soc(warehouse: Warehouse, *, temporal_period: int = 0, **thresholds: int) -> Report:
    return maat.soc(warehouse, maat.Thresholds(**thresholds), temporal_period=temporal_period)


def _analysis(make: Callable[..., Report], mart: str, *options: str, needs_lines: bool = False) -> Entry:
    models = (mart, "revisions")  # that one tells why a report is empty
    return Entry(make, models, [*options, "temporal_period"], names_people=True, needs_lines=needs_lines)


REPORTS = {
    "coupling": Entry(
        _coupling, maat.MODELS, [*_THRESHOLDS, "verbose", "temporal_period", "count_repeats"], scope=scope.PAIR_OPTIONS
    ),
    "soc": Entry(_soc, maat.MODELS, ["min_revs", "temporal_period"]),
    "revisions": Entry(maat.revisions, maat.MODELS, ["temporal_period"]),
    **{name: _analysis(one.report, one.mart, needs_lines=one.needs_lines) for name, one in analyses.PLAIN.items()},
    "summary": _analysis(analyses.summary, "history_summary"),
    "identity": _analysis(analyses.identity, "maat_identity", needs_lines=True),
    "age": _analysis(analyses.age, "entity_age", "age_time_now"),
    "messages": _analysis(analyses.messages, "entity_messages", "expression_to_match"),
    "owners": Entry(owners.report, owners.MODELS, ["active_days", "left", "lost"], names_people=True, needs_lines=True),
    "group-sizes": Entry(group_sizes.report, group_sizes.MODELS),
    "subsystems": Entry(subsystems.report, (), ["hidden"], scope=scope.PAIR_OPTIONS),
    "hotspots": Entry(
        hotspots.report,
        hotspots.MODELS,
        ["files", "pairs", "routines", "all_files", "evidence", "depth"],
        counts_bugs=True,
        scope=scope.PAIR_OPTIONS,
    ),
    "fixes": Entry(hotspots.fixes, hotspots.MODELS, ["files", "routine", "evidence", "depth"], counts_bugs=True),
    "routine-coupling": Entry(
        routine_coupling.report,
        routine_coupling.MODELS,
        ["files", "across", "all_files", "min_shared", "depth"],
        routine_history.NOT_IN_LOGS,
        scope=scope.PAIR_OPTIONS,
    ),
    "trends": Entry(
        trends.report,
        trends.MODELS,
        ["files", "pairs", "quarters", "all_files", "evidence"],
        counts_bugs=True,
        scope=scope.PAIR_OPTIONS,
    ),
    "stale-diagrams": Entry(
        stale_diagrams.report, stale_diagrams.MODELS, ["files", "names"], stale_diagrams.NOT_IN_LOGS, scope=()
    ),
}


def find(name: str, options: Collection[str]) -> Entry:
    """Refuses a wrong name or option before anything is built."""
    if name not in REPORTS:
        raise CoupdateError(f"There is no report {name}. The reports are {', '.join(REPORTS)}.")
    entry = REPORTS[name]
    if unknown := [option for option in options if option not in (*entry.options, *entry.scope)]:
        raise CoupdateError(
            f"The report {name} has no option {unknown[0]}. Its own are: {', '.join(entry.options) or 'none'}."
        )
    return entry
