"""Routines that change together, within and across files."""

from typing import Any

from coupdate.reports import picking, routine_history
from coupdate.reports.picking import Names, Pick
from coupdate.reports.report import Report
from coupdate.reports.scope import Scoped

MODELS = ("routine_coupling", *routine_history.MODELS, *picking.MODELS)
COLUMNS = (
    *("first_file", "first_routine", "second_file", "second_routine", "updates", "degree"),
    *("first_updates", "second_updates", "first_line", "second_line", "last_update_id", "last_subject"),
)
# Without a name, a pair must be a habit. With two, every shared update is part of the answer.
_FEWEST_SHARED = (3, 2, 1)
_PAIRS = """
    from routine_coupling
    where (first_routine != '' or second_routine != '') and ($rest or (first_routine != '' and second_routine != ''))
        and (not $across or first_entity != second_entity)
        and ($paths is null or first_file in (select unnest($paths)) or second_file in (select unnest($paths)))
"""


def report(
    warehouse: Scoped,
    *,
    files: Names = (),
    across: bool = False,
    all_files: bool = False,
    min_shared: int | None = None,
    depth: int | None = None,
) -> Report:
    """With one of `files`, the pairs that it has a part in. With two, those between them."""
    picks = picking.pick(warehouse, files)
    fewest = _FEWEST_SHARED[len(picks)] if min_shared is None else min_shared
    warehouse, notes = routine_history.with_routines(picking.of_code(warehouse, picks, all_files=all_files), depth)
    is_grouped = warehouse.scope.files_by != "file"
    asked = {"rest": len(picks) == 2, "across": across or is_grouped, "paths": picks[0].paths if picks else None}
    pairs = _between(warehouse.rows(_PAIRS.replace("$paths", "$paths::text[]"), asked), picks)
    groups = {f"{side}_{warehouse.scope.entity}": f"{side}_entity" for side in ("first", "second") if is_grouped}
    sources = groups | {column: column for column in COLUMNS}
    kept = sorted((pair for pair in pairs if pair["updates"] >= fewest), key=_strongest_first)
    if len(picks) == 2:  # what explains most of their updates comes first
        kept.sort(key=lambda pair: -pair["updates"])
    if not kept:
        return Report.empty([*sources], _why_empty(warehouse, pairs, picks, fewest), notes)
    rows = [{column: pair[source] for column, source in sources.items()} for pair in kept]
    return Report([*sources], rows, notes=notes)


def _between(pairs: list[dict[str, Any]], picks: list[Pick]) -> list[dict[str, Any]]:
    """The pairs that join the picks, with the first pick's routine first."""
    ends = [set(each.paths) for each in picks]

    def fits(pair: dict[str, Any]) -> bool:
        return all(pair[side] in end for side, end in zip(("first_file", "second_file"), ends, strict=False))

    return [*filter(fits, (pair if fits(pair) else _turned(pair) for pair in pairs))]


def _turned(pair: dict[str, Any]) -> dict[str, Any]:
    other = {"first": "second", "second": "first"}
    parts = ((*column.partition("_"), value) for column, value in pair.items())
    return {other.get(side, side) + bar + rest: value for side, bar, rest, value in parts}


def _strongest_first(pair: dict[str, Any]) -> tuple[Any, ...]:
    return -pair["updates"] * pair["degree"], *(pair[column] for column in COLUMNS[:4])


def _why_empty(warehouse: Scoped, pairs: list[dict[str, Any]], picks: list[Pick], fewest: int) -> str:
    if pairs:
        most = max(pair["updates"] for pair in pairs)
        return f"No two routines changed together as often as --min-shared {fewest}; the nearest have {most}."
    named = " or ".join(each.name for each in picks)
    changed = {row["file"] for row in warehouse.rows("select distinct file from routine_changes where routine != ''")}
    if not (changed.intersection(path for each in picks for path in each.paths) if picks else changed):
        return f"No routine{named and f' of {named}'} changed. Only the languages that coupdate parses have routines."
    if len(picks) == 2:
        return f"No update changed a routine of {named} together with the other."
    return f"No routine{named and f' of {named}'} changed together with another."
