"""Whether a file, a group or a pair is getting more coupled, or more often fixed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Any

from coupdate.reports import evidence as fix_evidence
from coupdate.reports import picking
from coupdate.reports.picking import Names, Pick
from coupdate.reports.report import Report
from coupdate.reports.scope import IN_PERIOD, Scoped

MODELS = ("trends", "trend_directions", *fix_evidence.MODELS, *picking.MODELS)
QUARTERS = 12  # unless the period has a start
_QUIET = {"updates": 0, "shared_updates": 0, "coupling": None, "bug_fixes": 0, "fix_share": None}
_DIRECTIONS = ("coupling_before", "coupling_lately", "coupling_trend", "fix_before", "fix_lately", "fix_trend")
_ENOUGH_EXPORTED = 0.9  # of the period's updates, for the issues to be the default evidence


def report(
    warehouse: Scoped,
    *,
    files: Names = (),
    pairs: bool = False,
    quarters: bool = False,
    all_files: bool = False,
    evidence: str | None = None,
) -> Report:
    """The direction of each file or pair; or, with `quarters` or for one or two named `files`, a row a quarter.

    The quarters' appendix has the directions.
    """
    picks = picking.pick(warehouse, files)
    entity = warehouse.scope.entity
    warehouse, named = _as_entities(picking.of_code(warehouse, picks, all_files=all_files), picks)
    warehouse, evidence_notes = _with_one_evidence(_recent(warehouse), evidence)
    is_of_pairs = pairs or len(named) == 2
    keys = {f"first_{entity}": "entity", f"second_{entity}": "partner"} if is_of_pairs else {entity: "entity"}
    warehouse = warehouse.having(min_shared_updates=1 if len(named) == 2 else None)
    wanted = " and ".join(
        ["partner != ''" if is_of_pairs else "partner = ''", *["? in (entity, partner)"] * len(named)]
    )
    directions = warehouse.rows(
        f"""
        from trend_directions where {wanted} {"" if named or quarters else "and coupling_trend is not null"}
        order by coalesce('rising' in (coupling_trend, fix_trend), false) desc, shared_updates desc, entity, partner
        """,
        named,
    )
    [period] = warehouse.rows(
        f"select min(updated_at) as first, max(updated_at) as last from py_updates where {IN_PERIOD}"
    )
    series = _by_quarter(warehouse.rows(f"from trends where {wanted}", named), period)
    for row in directions:
        row |= {name: row[source] for name, source in keys.items()}
        row["quarters"] = series[row["entity"], row["partner"]]
        row |= {f"{measure}_by_quarter": [q[measure] for q in row["quarters"]] for measure in ("coupling", "bug_fixes")}
    columns = [*keys, "updates", "shared_updates", *_DIRECTIONS, "coupling_by_quarter", "bug_fixes_by_quarter"]
    found = Report(columns, [{column: row[column] for column in columns} for row in directions])
    if quarters or (named and len(named) == len(keys)):
        rows = [{key: row[key] for key in keys} | quarter for row in directions for quarter in row["quarters"]]
        found = Report([*keys, "quarter", *_QUIET], rows, appendix=found)
    if not directions:
        return Report.empty(found.columns, _why_empty(named, warehouse.scope.since, is_of_pairs))
    return replace(found, notes=[_on_measures(period, warehouse.scope.entities, picks, is_of_pairs), *evidence_notes])


def _as_entities(warehouse: Scoped, picks: Sequence[Pick]) -> tuple[Scoped, list[str]]:
    """Makes a named folder or component one entity among files, and gives the names that the picks then have."""
    if warehouse.scope.files_by != "file" and all(len(each.entities) == 1 for each in picks):
        return warehouse, [each.entities[0] for each in picks]
    if all(each.entities == [each.name] for each in picks):
        return warehouse, [each.name for each in picks]
    names = {path: each.name for each in sorted(picks, key=lambda each: -len(each.paths)) for path in each.paths}
    regrouped = warehouse.within(files_by="given", groups=lambda path: names.get(path, path))
    return regrouped, [each.name for each in picks]


def _recent(warehouse: Scoped) -> Scoped:
    if warehouse.scope.since:
        return warehouse
    [latest] = warehouse.rows(f"select max(updated_at)::date as day from py_updates where {IN_PERIOD}")
    today = datetime.now(UTC).date()  # a wrong clock can date a commit years ahead
    year, quarter = divmod(_number(min(latest["day"] or today, today)) - QUARTERS + 1, 4)
    return warehouse.within(since=date(year, 3 * quarter + 1, 1), until=warehouse.scope.until or today)


def _with_one_evidence(warehouse: Scoped, evidence: str | None) -> tuple[Scoped, list[str]]:
    """An export that covers only part of the period cannot show a trend."""
    warehouse = fix_evidence.using(warehouse, evidence)
    found = fix_evidence.summary(warehouse)
    is_partial = found["covered_updates"] < _ENOUGH_EXPORTED * found["updates"]
    if evidence is None and found["evidence"] == "issues" and is_partial:
        why = f"The export covers only {found['first_day']} to {found['last_day']} of this period."
        warehouse, notes = _with_one_evidence(warehouse, "messages")
        return warehouse, [*notes, why]
    return warehouse, fix_evidence.described(warehouse, found)


def _number(day: date) -> int:
    """Of the day's quarter, from the year 0."""
    return day.year * 4 + (day.month - 1) // 3


def _by_quarter(rows: list[dict[str, Any]], period: dict[str, Any]) -> dict[tuple[str, str], list[dict[str, Any]]]:
    """Each entity's or pair's row for every quarter of the period, the quiet ones too."""
    numbers = range(_number(period["first"]), _number(period["last"]) + 1) if rows else ()
    quarters = [f"{number // 4}-Q{number % 4 + 1}" for number in numbers]
    held: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    for row in rows:
        held[row["entity"], row["partner"]][row["quarter"]] = {column: row[column] for column in _QUIET}
    return {key: [{"quarter": name} | own.get(name, _QUIET) for name in quarters] for key, own in held.items()}


def _on_measures(period: dict[str, Any], entities: str, picks: Sequence[Pick], is_of_pairs: bool) -> str:
    first, last = period["first"], period["last"]
    others = "files" if picks and entities == "groups" else entities
    coupling = (
        "the share of both among the updates of either"
        if is_of_pairs
        else f"how many other {others} of code an update changed"
    )
    return (
        f"Before is from {first:%Y-%m-%d} to {first + (last - first) / 2:%Y-%m-%d}, and lately from then to "
        f"{last:%Y-%m-%d}. Coupling is {coupling}."
    )


def _why_empty(named: Sequence[str], since: date | None, is_of_pairs: bool) -> str:
    if named:
        how = " together" if len(named) == 2 else " with any one other three times" if is_of_pairs else ""
        return f"No ordinary update changed {' and '.join(named)}{how} since {since}. Look further back with --since."
    return (
        f"Nothing changed five times in each half of the time since {since}. Look further back with --since, "
        "group with --by folder, or list each quarter with --quarters."
    )
