"""Whether a warehouse has the counts of lines that something is about to read."""

import re
from contextlib import suppress

import duckdb

from coupdate.warehouse.database import Connection, Params, column

# Only a repository's changes name blobs. A shallow clone's first commit never counts as a change.
BLOBS = """
    select source, update_id, position, coalesce(old_blob_id, '') as old_blob_id, coalesce(blob_id, '') as blob_id
    from raw.changes join raw.updates using (source, update_id)
    where coalesce(old_blob_id, blob_id) is not null and not is_boundary
"""
UNCOUNTED = f"from ({BLOBS}) anti join raw.line_counts using (old_blob_id, blob_id)"

_COUNTS = re.compile(r"\b(added|removed)_lines\b|\bis_binary\b", re.IGNORECASE)
_READING = (duckdb.StatementType.SELECT, duckdb.StatementType.CREATE)


def has_counts(con: Connection) -> bool:
    return bool(column(con, "select 1 from raw.line_counts limit 1"))


def has_uncounted(con: Connection) -> bool:
    return bool(column(con, f"{UNCOUNTED} limit 1"))


def reads_uncounted(con: Connection, query: str, params: Params = None) -> bool:
    """Whether a user's query needs counts that are not there. DuckDB's plan tells, also through views and `*`."""
    with suppress(duckdb.Error):  # running the query will say what is wrong with it
        for statement in con.extract_statements(query):
            plan = query
            with suppress(duckdb.Error):  # it may need what an earlier statement makes
                if statement.type in _READING:
                    plan = con.execute(f"explain (format json) {statement.query}", params).fetchall()[0][1]
            if "changes" in plan.lower() and _COUNTS.search(plan):
                return has_uncounted(con)
    return False
