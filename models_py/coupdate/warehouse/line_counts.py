"""Whether a warehouse has the counts of lines that something is about to read."""

import json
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

# DuckDB would see that no row has a count, and plan to read none.
WHOLE_PLANS = {"disabled_optimizers": "statistics_propagation"}

_COUNTS = re.compile(r"\b(added_lines|removed_lines|is_binary)\b", re.IGNORECASE)


def has_counts(con: Connection) -> bool:
    return bool(column(con, "select 1 from raw.line_counts limit 1"))


def has_uncounted(con: Connection) -> bool:
    return bool(column(con, f"{UNCOUNTED} limit 1"))


def reads_uncounted(con: Connection, query: str, params: Params = None) -> bool:
    """Whether a user's query needs counts that are not there. The connection must have `WHOLE_PLANS`."""
    try:
        reads = any(_reads_counts(con, statement.query, params) for statement in con.extract_statements(query))
    except duckdb.Error:  # a pivot, or a statement that needs an earlier one, has no plan yet
        reads = "changes" in query.lower() and bool(_COUNTS.search(query))
    with suppress(duckdb.CatalogException):  # an earlier release's warehouse has no counts
        return reads and has_uncounted(con)
    return False


def _reads_counts(con: Connection, statement: str, params: Params) -> bool:
    """DuckDB's plan tells, also through views and `*`."""
    steps = json.loads(con.execute(f"explain (format json) {statement}", params).fetchall()[0][1])
    for step in steps:
        facts = step["extra_info"]
        if facts.get("Table", "").endswith("line_counts") and _COUNTS.search(str(facts)):
            return True
        steps += step["children"]
    return False
