"""The routines of past versions, which reports have had read."""

from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_HELD = """
    select coalesce(old_blob_id, ''), coalesce(blob_id, '') from raw.changes union all select '', blob_id from raw.trees
"""


def forget_routines(con: Connection) -> None:
    """Drop those of versions that the history no longer has."""
    if database.scalar(con, "select count(*) from raw.routine_reads"):
        for table in ("raw.routine_reads", "raw.routine_edits"):
            con.execute(f"delete from {table} where (old_blob_id, blob_id) not in ({_HELD})")
