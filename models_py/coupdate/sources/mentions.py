"""Lands whether a file names the path of one that changes with it, as a test names its data, or a script a tool."""

import posixpath
import re

from coupdate.git import Repositories
from coupdate.sources.text import decode
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_FOLDER_BEFORE = re.compile(r"([\w.-]*\w)[/\\]+$")
_COMPOUND = re.compile(r"[^\W_][_-][^\W_]|[a-z][A-Z]")
_UNREAD = """
    select blob_id, list(distinct partner) from wanted_mentions anti join raw.path_mentions using (blob_id, partner)
    group by blob_id
"""


def land_mentions(con: Connection, repositories: Repositories) -> None:
    con.execute("create or replace temp table wanted_mentions as from py_distant_partners where blob_id is not null")
    con.execute("delete from raw.path_mentions where (blob_id, partner) not in (from wanted_mentions)")
    partners = dict(con.execute(_UNREAD).fetchall())
    contents = repositories.blobs(partners) if partners and repositories else ()
    texts = ((blob_id, decode(content)) for blob_id, content in contents if content is not None)
    rows = ((blob_id, path, names_path(text, path)) for blob_id, text in texts for path in partners[blob_id])
    database.append_plain_rows(con, "raw.path_mentions", ("blob_id", "partner", "is_named"), rows)


def names_path(text: str, path: str) -> bool:
    """For `data/mock_server.php`, that is `mock_server.php`, `data/mock_server` or `data.mock_server`.

    A name with neither its extension nor a slash or its folder before it counts only if it has several words.
    """
    folder, name = posixpath.split(path)
    parent, stem = posixpath.basename(folder), posixpath.splitext(name)[0]
    leading_to_it = ("/", "\\", *([f"{parent}.", f"{parent}::"] if parent else ()))
    for found in re.finditer(rf"{re.escape(stem)}({re.escape(name[len(stem) :])})?(?![\w-])", text):
        before = text[max(found.start() - 200, 0) : found.start()]
        is_whole = not (before[-1:].isalnum() or before.endswith(("_", "-")))
        if is_whole and (found[0] == name or before.endswith(leading_to_it) or _COMPOUND.search(stem)):
            written = _FOLDER_BEFORE.search(before)
            if not written or written[1] == parent:  # or it is a namesake in another folder
                return True
    return False
