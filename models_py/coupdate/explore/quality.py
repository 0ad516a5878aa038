"""How sound the warehouse's data is."""

from coupdate.api import Codebase
from coupdate.api.types import Validation
from coupdate.explore.memory import Rows, remembered


def suite_results(validation: Validation) -> Rows:
    """Failed suites first, and then skipped ones."""
    rows = [row | {"why": suite.skipped} for row, suite in zip(validation.summary(), validation.suites, strict=True)]
    return sorted(rows, key=lambda row: ("failed", "skipped", "passed").index(str(row["status"])))


def rule_results(validation: Validation) -> Rows:
    """Failed rules first."""
    rows = [
        {"status": "passed" if rule.passed else "failed", "table": suite.table, "column": rule.column}
        | {"rule": rule.rule, "finding": rule.finding}
        for suite in validation.suites
        for rule in suite.rules
    ]
    return sorted(rows, key=lambda row: row["status"])


@remembered
def tracker_links(codebase: Codebase) -> Rows:
    return codebase.rows("from tracker_links order by tracker")


@remembered
def links_by_year(codebase: Codebase) -> Rows:
    return codebase.rows("select year, updates, linked_share from py_links_by_year order by year")


@remembered
def unusual_updates(codebase: Codebase) -> Rows:
    """Updates by the first reason, if any, why they say little about which files belong together."""
    return codebase.rows("from py_update_kinds order by updates desc, kind")
