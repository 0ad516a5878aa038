"""code-maat's three main analyses. The counting is in the marts of the same names; this applies the thresholds."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from coupdate.errors import CoupdateError
from coupdate.reports.report import Report

if TYPE_CHECKING:
    from coupdate.warehouse.database import Connection
    from coupdate.warehouse.store import Warehouse

# One selection for all three, so that the first report builds what the next one needs.
MODELS = ("coupling", "soc", "revisions", "py_changeset_sizes")
MAX_PERIOD = 366  # days; each change is copied into so many periods


@dataclass(frozen=True)
class Thresholds:
    """code-maat's options, with its defaults."""

    min_revs: int = 5
    min_shared_revs: int = 5
    min_coupling: int = 30
    max_coupling: int = 100
    max_changeset_size: int = 30


_DEFAULTS = Thresholds()
_COUPLING = 'entity, coupled, degree, average_revs as "average-revs"'
_VERBOSE = """, entity_revs as "first-entity-revisions", coupled_revs as "second-entity-revisions",
    shared_revs as "shared-revisions" """
_NO_UPDATES = "No update has changed a file that still exists."


@contextmanager
def over_periods(warehouse: Warehouse, days: int) -> Iterator[Connection]:
    """A connection on which the commits of each rolling period of `days` are one change. With 0 they stay apart."""
    if not 0 <= days <= MAX_PERIOD:
        raise CoupdateError(f"--temporal-period is a number of days from 1 to {MAX_PERIOD}.")
    with warehouse.read() as con:
        con.execute(f"set variable temporal_period = {days:d}")
        yield con


def no_changes(con: Connection, otherwise: str | None = None) -> str:
    """Why no analysis has rows; or if some have, `otherwise`."""
    if _value(con, "select count(*) from revisions"):
        return otherwise or _NO_UPDATES
    days = _value(con, "select getvariable('temporal_period')")
    con.execute("set variable temporal_period = 0")
    if _value(con, "select count(*) from revisions"):
        return f"The history is shorter than one --temporal-period of {days} days."
    if not _value(con, "select count(*) from py_updates"):
        return "The history has no updates."
    return "No changed file belongs to a group." if _value(con, "select getvariable('given_groups')") else _NO_UPDATES


def coupling(
    warehouse: Warehouse,
    thresholds: Thresholds = _DEFAULTS,
    *,
    verbose: bool = False,
    temporal_period: int = 0,
    count_repeats: bool | None = None,
) -> Report:
    """The pairs of files that change together, strongest first."""
    tests = [
        ("shared_revs", ">=", "--min-shared-revs", thresholds.min_shared_revs),
        ("mean_revs", ">=", "--min-revs", thresholds.min_revs),
        ("degree", ">=", "--min-coupling", thresholds.min_coupling),
        ("degree", "<=", "--max-coupling", thresholds.max_coupling),
    ]
    with over_periods(warehouse, temporal_period) as con:
        con.execute(
            "set variable count_repeats = ?", [temporal_period == 1 if count_repeats is None else count_repeats]
        )
        con.execute("set variable max_changeset_size = ?", [thresholds.max_changeset_size])
        con.execute("set variable min_file_revs = ?", [thresholds.min_shared_revs])
        report = _report(
            con,
            f"""
            select {_COUPLING} {_VERBOSE if verbose else ""} from coupling where {_all_of(tests)}
            order by degree desc, average_revs desc, entity, coupled
            """,
        )
        return report if report.rows else Report.empty(report.columns, _why_no_pairs(con, tests, thresholds))


def soc(warehouse: Warehouse, thresholds: Thresholds = _DEFAULTS, *, temporal_period: int = 0) -> Report:
    """Each file's sum of coupling. As in code-maat, the sum must be above `min_revs`."""
    with over_periods(warehouse, temporal_period) as con:
        report = _report(con, f"from soc where soc > {thresholds.min_revs:d} order by soc desc, entity")
        if report.rows:
            return report
        highest = _value(con, "select max(soc) from soc")
        why = f"No sum of coupling is above --min-revs {thresholds.min_revs}; the highest is {highest}."
        return Report.empty(report.columns, no_changes(con, why))


def revisions(warehouse: Warehouse, *, temporal_period: int = 0) -> Report:
    """How many updates changed each file."""
    with over_periods(warehouse, temporal_period) as con:
        report = _report(con, 'select entity, n_revs as "n-revs" from revisions order by n_revs desc, entity')
        return report if report.rows else Report.empty(report.columns, no_changes(con))


def _why_no_pairs(con: Connection, tests: list[tuple[str, str, str, int]], thresholds: Thresholds) -> str:
    """Names the first threshold that no pair passes."""
    if not _value(con, "select count(*) from revisions"):
        return no_changes(con)
    [(smallest, largest)] = con.execute("select smallest, largest from py_changeset_sizes").fetchall()
    size = f"--max-changeset-size {thresholds.max_changeset_size}"
    if smallest is None:
        return "No update changed more than one file."
    if smallest > thresholds.max_changeset_size:
        return f"Every update of several files has more than {size}; the smallest has {smallest:,}."
    larger = f" Updates of more files than {size} were left out." if largest > thresholds.max_changeset_size else ""
    for index, (column, comparison, option, limit) in enumerate(tests):
        passing = f"from coupling where {_all_of(tests[: index + 1])}"
        if not _value(con, f"select count(*) {passing}"):
            if index == 0:  # rare files were not even paired, so there is no nearest miss to give
                return f"No two files changed together as often as {option} {limit}.{larger}"
            best = "max" if comparison == ">=" else "min"
            nearest = _value(con, f"select {best}({column}) from coupling where {_all_of(tests[:index])}")
            return f"No pair that is left passes {option} {limit}; the nearest has {nearest:g}.{larger}"
    raise AssertionError("the report is not empty")


def _all_of(tests: list[tuple[str, str, str, int]]) -> str:
    return " and ".join(f"{column} {comparison} {limit:d}" for column, comparison, _, limit in tests)


def _report(con: Connection, sql: str) -> Report:
    result = con.execute(sql)
    columns = [column[0] for column in result.description]
    return Report(columns, [dict(zip(columns, row, strict=True)) for row in result.fetchall()])


def _value(con: Connection, sql: str) -> Any:
    return con.execute(sql).fetchall()[0][0]
