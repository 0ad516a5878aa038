"""Keeps the pairs of a report that span two repositories."""

from dataclasses import replace

from coupdate.errors import CoupdateError
from coupdate.reports.report import Report
from coupdate.warehouse.store import Warehouse

_PAIRS = [("entity", "coupled"), *((f"first_{kind}", f"second_{kind}") for kind in ("file", "folder", "repository"))]


def require_several(warehouse: Warehouse) -> None:
    if not warehouse.required_record().is_joint:
        raise CoupdateError(
            "This needs a warehouse of several repositories. Run `coupdate build REPO REPO... --warehouse DIR`."
        )


def only_across(report: Report) -> Report:
    if not report.rows:
        return report
    ends = next((pair for pair in _PAIRS if set(pair) <= set(report.columns)), None)
    if ends is None:
        raise CoupdateError("--across-repositories needs rows that are pairs. Add --pairs or --hidden.")
    if rows := [row for row in report.rows if len({row[end].partition("/")[0] for end in ends}) == 2]:
        return replace(report, rows=rows)
    advice = " Those that do are seldom as strong: lower --min-coupling and --min-shared-revs." * (ends == _PAIRS[0])
    return Report.empty(report.columns, f"No pair of this report spans two repositories.{advice}", report.notes)
