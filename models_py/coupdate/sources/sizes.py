"""Lands the lengths of the files at the head, for a report on a warehouse that has not parsed them."""

from coupdate.git import Repositories
from coupdate.sources.parsing.blobs import MAX_BYTES
from coupdate.sources.text import file_text
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection


def land_sizes(con: Connection, repositories: Repositories) -> None:
    con.execute("delete from raw.blob_sizes where blob_id not in (select blob_id from raw.trees)")
    new = database.column(con, "select blob_id from raw.trees except select blob_id from raw.blob_sizes")
    contents = repositories.blobs(new, MAX_BYTES) if new and repositories else ()
    texts = ((blob_id, file_text(content)) for blob_id, content in contents if content is not None)
    rows = ((blob_id, None if text is None else len(text.splitlines())) for blob_id, text in texts)
    database.append_plain_rows(con, "raw.blob_sizes", ("blob_id", "lines"), rows)
