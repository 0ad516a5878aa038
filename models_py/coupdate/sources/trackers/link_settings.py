"""Checks the settings by which SQL links updates to issues."""

import duckdb

from coupdate.errors import CoupdateError
from coupdate.progress import note
from coupdate.settings.imports import ImportSettings
from coupdate.warehouse.database import Connection, column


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
        known = set(column(con, "select distinct tracker from raw.issues"))
        for name in sorted(settings.trackers.keys() - known) if known else ():
            note(f"The settings name a tracker '{name}', but the trackers are: {', '.join(sorted(known))}.")
