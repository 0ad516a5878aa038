"""code-maat's analyses that take no thresholds. Each is a mart, here given code-maat's columns and order."""

import re
from dataclasses import replace
from typing import NamedTuple

from coupdate.errors import CoupdateError
from coupdate.reports.line_counts import notes_on_counts
from coupdate.reports.maat import no_changes, over_periods
from coupdate.reports.period import Day, days_of
from coupdate.reports.report import Report
from coupdate.warehouse import database
from coupdate.warehouse.store import Warehouse


class Plain(NamedTuple):
    """An analysis that is its mart. code-maat's columns have hyphens where the mart's have underscores."""

    mart: str
    order: str
    needs_lines: bool = False
    if_empty: str | None = None  # though there are changes

    def report(self, warehouse: Warehouse, *, temporal_period: int = 0) -> Report:
        with over_periods(warehouse, temporal_period) as con:
            notes = notes_on_counts(con) if self.needs_lines else []
            result = con.execute(f"from {self.mart} order by {self.order}")
            columns = [column[0].replace("_", "-") for column in result.description]
            rows = [dict(zip(columns, row, strict=True)) for row in result.fetchall()]
            return Report(columns, rows, notes=notes) if rows else Report.empty(columns, no_changes(con, self.if_empty))


PLAIN = {
    "authors": Plain("entity_authors", "n_authors desc, n_revs desc, entity"),
    "abs-churn": Plain("abs_churn", "date", needs_lines=True),
    "author-churn": Plain("author_churn", "author", needs_lines=True),
    "entity-churn": Plain("entity_churn", "added desc, entity", needs_lines=True),
    "entity-ownership": Plain("entity_ownership", "entity, added desc, author", needs_lines=True),
    "main-dev": Plain("main_dev", "entity", needs_lines=True),
    "refactoring-main-dev": Plain("refactoring_main_dev", "entity", needs_lines=True),
    "entity-effort": Plain("entity_effort", "entity, author_revs desc, author"),
    "main-dev-by-revs": Plain("main_dev_by_revs", "entity"),
    "fragmentation": Plain("fragmentation", "fractal_value desc, total_revs desc, entity"),
    "communication": Plain(
        "communication", "strength desc, author desc, peer", if_empty="No two authors changed the same file."
    ),
}

_SUMMARY = ("commits", "entities", "entities_changed", "authors")
_IDENTITY = """
    select author, rev, date, entity, coalesce(nullif(message, ''), '-') as message,
        loc_added as "loc-added", loc_deleted as "loc-deleted", is_binary
    from maat_identity order by log_order, entity
"""
_MESSAGES = """
    select entity, sum(revs)::bigint as matches from held where message in (select unnest(from_json(?, '["varchar"]')))
    group by entity order by matches desc, entity desc
"""


def summary(warehouse: Warehouse, *, temporal_period: int = 0) -> Report:
    """How many commits, entities, changes and authors there are."""
    with over_periods(warehouse, temporal_period) as con:
        [totals] = database.rows(con, "from history_summary")
    rows = [{"statistic": f"number-of-{name.replace('_', '-')}", "value": totals[name]} for name in _SUMMARY]
    return Report(("statistic", "value"), rows)


def identity(warehouse: Warehouse, *, temporal_period: int = 0) -> Report:
    """Every change. As in git's own listing, a binary file has dashes for its lines."""
    columns = ("author", "rev", "date", "entity", "message", "loc-added", "loc-deleted")
    with over_periods(warehouse, temporal_period) as con:
        if not (rows := database.rows(con, _IDENTITY)):
            return Report.empty(columns, no_changes(con))
    for row in rows:
        if row.pop("is_binary"):
            row["loc-added"] = row["loc-deleted"] = "-"
    return Report(columns, rows)


def age(warehouse: Warehouse, *, age_time_now: Day | None = None, temporal_period: int = 0) -> Report:
    """Whole months from each entity's last change until now, or until the start of a day."""
    today = age_time_now and days_of(age_time_now, "--age-time-now")[0]
    columns = ("entity", "age-months")
    with over_periods(warehouse, temporal_period) as con:
        con.execute("set variable age_time_now = ?", [today or None])
        rows = database.rows(con, 'select entity, age_months as "age-months" from entity_age order by 2, 1')
        why = f"Nothing was changed before {today or 'now'}."
        return Report(columns, rows) if rows else Report.empty(columns, no_changes(con, why))


def messages(warehouse: Warehouse, *, expression_to_match: str | None = None, temporal_period: int = 0) -> Report:
    """How many of each entity's commits have a message in which a regular expression is found."""
    pattern = _compiled(expression_to_match)
    empty = Report(("entity", "matches"), [])
    with over_periods(warehouse, temporal_period) as con:
        con.execute("create temp table held as from entity_messages")
        held = database.column(con, "select distinct message from held")
        if held == [""]:
            raise CoupdateError(
                "This history has no messages, as a git2 log has none. Export it with: "
                "git log --numstat --date=short --pretty=format:'[%h] %aN %ad %s'"
            )
        # DuckDB's regular expressions cannot look ahead or behind, as code-maat's can.
        if rows := database.rows(con, _MESSAGES, [database.as_json([*filter(pattern.search, held)])]):
            return replace(empty, rows=rows)
        return Report.empty(empty.columns, no_changes(con, f"No message matches {pattern.pattern}."))


def _compiled(expression: str | None) -> re.Pattern[str]:
    if expression is None:
        raise CoupdateError("The report messages needs a regular expression to look for, such as -e '(?i)fix|bug'.")
    try:
        return re.compile(expression)
    except re.error as error:
        raise CoupdateError(f"--expression-to-match is no regular expression: {error}.") from None
