"""Every report by its name."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import fields
from typing import NamedTuple

from coupdate.errors import CoupdateError
from coupdate.reports import group_sizes, hotspots, maat, scope, stale_diagrams, subsystems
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


def _coupling(warehouse: Warehouse, *, verbose: bool = False, **thresholds: int) -> Report:
    return maat.coupling(warehouse, maat.Thresholds(**thresholds), verbose=verbose)


def _soc(warehouse: Warehouse, **thresholds: int) -> Report:
    return maat.soc(warehouse, maat.Thresholds(**thresholds))


REPORTS = {
    "coupling": Entry(_coupling, maat.MODELS, [*(field.name for field in fields(maat.Thresholds)), "verbose"]),
    "soc": Entry(_soc, maat.MODELS, ["min_revs"]),
    "revisions": Entry(maat.revisions, maat.MODELS),
    "group-sizes": Entry(group_sizes.report, group_sizes.MODELS),
    "subsystems": Entry(subsystems.report, (), ["hidden"], scope=()),
    "hotspots": Entry(hotspots.report, hotspots.MODELS, ["pairs"], counts_bugs=True, scope=()),
    "stale-diagrams": Entry(
        stale_diagrams.report, stale_diagrams.MODELS, ["files"], stale_diagrams.NOT_IN_LOGS, scope=()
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
