"""What the warehouse holds, and what stands out in it."""

from typing import Any

from coupdate.api import Codebase
from coupdate.api.types import Report
from coupdate.explore.memory import Rows, Source, codebase_of, remembered

TOP = 200


@remembered
def contents(codebase: Codebase) -> dict[str, Any]:
    (counts,) = codebase.rows("from py_contents")
    record = codebase.warehouse.required_record()
    return counts | {
        "name": ", ".join(record.heads) or codebase.warehouse.home(record).name,
        "built_at": record.built_at,
        "from_git": record.from_git,
    }


def lag(source: Source) -> str | None:
    """How the warehouse differs from the repository's HEAD, if it does."""
    return codebase_of(source).lag()


@remembered
def imports(codebase: Codebase) -> Rows:
    return codebase.imports().rows


@remembered
def period(codebase: Codebase) -> str:
    """The calendar unit of `activity`."""
    return next((row["unit"] for row in codebase.rows("select unit from py_periods limit 1")), "day")


@remembered
def activity(codebase: Codebase) -> Rows:
    return codebase.rows("select * exclude (unit) from py_periods order by start")


@remembered
def group_sizes(codebase: Codebase) -> Rows:
    return codebase.rows("select * exclude (smallest) from py_size_bands order by smallest")


@remembered
def strongest_couplings(codebase: Codebase) -> Rows:
    return codebase.rows(
        "select * exclude (strength) from py_strongest_couplings order by updates desc, first_file limit ?", [TOP]
    )


@remembered
def hidden_couplings(codebase: Codebase) -> Rows:
    return codebase.report("subsystems", hidden=True, stored=True).rows


@remembered
def hotspots(codebase: Codebase) -> Report:
    return codebase.report("hotspots", top=TOP, stored=True)
