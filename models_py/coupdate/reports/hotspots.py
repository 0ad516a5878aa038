"""The files, pairs and routines that bug fixes touch most, and the fixes behind each."""

from collections.abc import Sequence
from typing import Any

from coupdate.errors import CoupdateError
from coupdate.reports import evidence as fix_evidence
from coupdate.reports import picking, routine_history
from coupdate.reports.picking import Names, Pick
from coupdate.reports.report import Report
from coupdate.reports.scope import Scoped

MODELS = (
    *("hotspots", "hotspot_pairs", "routine_hotspots", "bug_fixes"),
    *(*fix_evidence.MODELS, *picking.MODELS, *routine_history.MODELS),
)
_MEASURES = ("bug_fixes", "bugs", "updates", "fix_share", "last_fixed_at")
_FIXES = ("fixed_at", "update_id", "issue_key", "title", "subject", "author", "evidence")
_PICKED = "({column} in (select unnest($picked::text[])) or $picked::text[] is null)"


def report(
    warehouse: Scoped,
    *,
    files: Names = (),
    pairs: bool = False,
    routines: bool = False,
    all_files: bool = False,
    evidence: str | None = None,
    depth: int | None = None,
) -> Report:
    """`files` keeps the hotspots in one file, folder or component."""
    if pairs and routines:
        raise CoupdateError("Give either --pairs or --routines. For pairs of routines, see `report routine-coupling`.")
    if depth is not None and not routines:
        raise CoupdateError("--depth goes with --routines. To bound other hotspots, give --since.")
    picks = picking.pick(warehouse, files, most=1)
    warehouse = picking.of_code(fix_evidence.using(warehouse, evidence), picks, all_files=all_files)
    notes: list[str] = []
    entity, picked = warehouse.scope.entity, picks[0].entities if picks else None
    if routines:
        warehouse, notes = routine_history.with_routines(warehouse, depth)
        keys = {entity: "entity", "file": "file", "routine": "routine", "line": "line"}
        mart, wanted, picked = "routine_hotspots", _PICKED.format(column="file"), picks[0].paths if picks else None
    elif pairs:
        keys = {f"first_{entity}": "first_file", f"second_{entity}": "second_file"}
        mart, wanted = "hotspot_pairs", " or ".join(_PICKED.format(column=column) for column in keys.values())
    else:
        keys, mart, wanted = {entity: "file"}, "hotspots", _PICKED.format(column="file")
    measures = [*_MEASURES, *["lines"] * (not pairs), "covered_updates", "evidence"]
    selected = ", ".join([*(f'{source} as "{name}"' for name, source in keys.items()), *measures])
    rows = warehouse.rows(
        f"select {selected} from {mart} where {wanted} order by bug_fixes desc, bugs desc, {', '.join(keys.values())}",
        {"picked": picked},
    )
    what = "two files" if pairs else "a routine" if routines else "a file"
    what += " of code" * (bool(warehouse.variables.get("only_code")) and not routines)
    what += "".join(f" in {each.name}" for each in picks)
    return _explained(
        warehouse, [*keys, *measures], rows, f"No bug fix changed {what} that the last commit has.", notes
    )


def fixes(
    warehouse: Scoped,
    *,
    files: Names = (),
    routine: str | None = None,
    evidence: str | None = None,
    depth: int | None = None,
) -> Report:
    """The fixes that changed all of `files`, or the `routine` in them, latest first, once for each bug."""
    if depth is not None and routine is None:
        raise CoupdateError("--depth goes with --routine. To bound other fixes, give --since.")
    picks = picking.pick(warehouse, files)
    warehouse = picking.of_code(fix_evidence.using(warehouse, evidence), picks, all_files=False)
    notes: list[str] = []
    tests = ["update_seq in (select update_seq from bug_fixes where file in (select unnest(?::text[])))"] * len(picks)
    params: list[object] = [each.entities for each in picks]
    if routine is not None:
        warehouse, notes = routine_history.with_routines(warehouse, depth)
        tests.append("update_seq in (select unnest(?::int[]))")
        params.append(_updates_of(warehouse, routine, picks))
    group = warehouse.scope.entities
    rows = warehouse.rows(
        f"""
        select {", ".join(_FIXES)}, list(file order by file) as "{group}" from bug_fixes
        where {" and ".join(tests) or "true"}
        group by update_seq, {", ".join(_FIXES)} order by update_seq desc, issue_key
        """,
        params,
    )
    what = routine or " and ".join(each.name for each in picks) or "code that the last commit has"
    return _explained(warehouse, [*_FIXES, group], rows, f"No bug fix changed {what}.", notes)


def _updates_of(warehouse: Scoped, routine: str, picks: Sequence[Pick]) -> list[int]:
    """A routine may be named without those around it: `run` for `Flask.run`."""
    paths = {path for each in picks for path in each.paths}
    changes = warehouse.rows(
        "select file, routine, update_seq from routine_changes where ends_with('.' || routine, '.' || ?)", [routine]
    )
    changes = [change for change in changes if not picks or change["file"] in paths]
    changes = [change for change in changes if change["routine"] == routine] or changes
    if len(named := sorted({f"{change['routine']} in {change['file']}" for change in changes})) > 1:
        raise CoupdateError(f"{len(named)} routines are called {routine}, such as {named[0]} and {named[1]}. Name one.")
    return [change["update_seq"] for change in changes]


def _explained(
    warehouse: Scoped, columns: Sequence[str], rows: list[dict[str, Any]], why_empty: str, notes: Sequence[str]
) -> Report:
    found = fix_evidence.summary(warehouse)
    if not found["bug_fixes"]:
        return Report.empty(columns, fix_evidence.why_none(warehouse, found), notes)
    notes = [*fix_evidence.described(warehouse, found), *notes]
    return Report(columns, rows, notes=notes) if rows else Report.empty(columns, why_empty, notes)
