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


# A parse database describes one moment. A version of a file in git takes only the rows whose names it holds,
# so that a past snapshot does not know of a routine that was written later.
_HOLDS = "exists (select 1 from raw.blob_terms as own where own.blob_key = lent.borrower and lower(own.term) = lower({}))"
_FIRST_WORD = r"regexp_extract({}, '[\pL_][\pL\pN_]+')"
_LENT = {
    "blob_symbols": _HOLDS.format(_FIRST_WORD.format("rows.name")),
    "blob_calls": _HOLDS.format(_FIRST_WORD.format("rows.callee")),
    "blob_includes": _HOLDS.format(_FIRST_WORD.format("parse_filename(rows.target)")),
    "blob_comments": _HOLDS.format(_FIRST_WORD.format("rows.comment")),
}


def lend_imported(con: Connection) -> None:
    """Give what a parse database says of a file to that file's blobs in git, unless we parsed them ourselves."""
    if not scalar(con, "select count(*) from raw.blobs where source is not null"):
        return
    lent = """
        select own.blob_key as borrower, max(imported.blob_key) as lender
        from raw.blob_paths as own
        inner join raw.blob_paths as imported on own.path = imported.path and imported.source is not null
        where own.blob_key in (select blob_key from raw.blobs where state = 'text')
        group by own.blob_key
    """
    for table, condition in _LENT.items():
        con.execute(f"""
            delete from raw.{table}
            where source is not null and blob_key in (select blob_key from raw.blobs where source is null);

            insert into raw.{table}
            select rows.* replace (lent.borrower as blob_key)
            from ({lent}) as lent inner join raw.{table} as rows on lent.lender = rows.blob_key
            where {condition}
        """)
