"""What a build says about the links between updates and issues, which SQL makes."""

import duckdb

from coupdate.errors import CoupdateError
from coupdate.progress import note
from coupdate.settings.imports import ImportSettings
from coupdate.warehouse.database import Connection, rows, scalar

_TRACKERS_SHOWN = 5


def check_link_settings(con: Connection, settings: ImportSettings) -> None:
    """Refuse a pattern that would fail inside dbt, and point out settings for a tracker that is not there."""
    patterns = {f"trackers.{name}.pattern": tracker.pattern for name, tracker in settings.trackers.items()}
    for name, pattern in {"issue_pattern": settings.issue_pattern, **patterns}.items():
        if pattern is None:
            continue
        try:
            # The last branch makes the text match, and only a match reports a missing group.
            con.execute("select regexp_matches('', $1), regexp_extract_all('x', $1 || '|x', 1)", [pattern]).fetchall()
        except duckdb.Error as error:
            raise CoupdateError(
                f"imports.{name} must be a regular expression with the issue's id in its first group, "
                f"such as 'PR(\\d+)': {str(error).splitlines()[0]}"
            ) from None
    if settings.trackers:
        known = {row["tracker"] for row in rows(con, "select distinct tracker from raw.issues")}
        for name in sorted(settings.trackers.keys() - known) if known else ():
            note(f"The settings name a tracker '{name}', but the trackers are: {', '.join(sorted(known))}.")


def link_summary(con: Connection) -> str | None:
    """The share of updates that cite an issue, or None without issues or updates."""
    if not scalar(con, "select count(*) from information_schema.tables where table_name = 'tracker_links'"):
        return None
    trackers = rows(con, "select * from tracker_links order by linked_updates desc, tracker")
    updates = scalar(con, "select count(*) from int_commits") if trackers else 0
    if not updates:
        return None
    linked = scalar(con, "select count(distinct commit_seq) from int_commit_issues")
    parts = [
        f"{row['tracker']}: {row['linked_share']:.0%} of the {row['updates']:,} in its period"
        for row in trackers[:_TRACKERS_SHOWN]
        if row["updates"]
    ]
    detail = f" ({'; '.join(parts)})" if parts else ""
    advice = "" if linked else " If messages cite issues in another way, set imports.issue_pattern."
    return f"Linked {linked:,} of {updates:,} updates, {linked / updates:.0%}, to issues{detail}.{advice}"
