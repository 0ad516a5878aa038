"""Upkeep of the raw tables that git's blobs and imported parse databases share."""

from coupdate.sources.parsing.blobs import COLUMNS
from coupdate.warehouse.database import Connection, scalar


def prune(con: Connection) -> None:
    """Forget the blobs that no path leads to."""
    unused = "blob_key not in (select blob_key from raw.blob_paths)"
    if scalar(con, f"select count(*) from raw.blobs where {unused}"):
        for table in COLUMNS:
            con.execute(f"delete from raw.{table} where {unused}")


def next_key(con: Connection) -> int:
    return int(scalar(con, "select coalesce(max(blob_key), 0) + 1 from raw.blobs"))
