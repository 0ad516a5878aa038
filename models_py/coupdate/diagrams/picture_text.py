"""Keeps the text of a repository's pictures. Reading it is slow, so that happens once for each blob."""

from collections.abc import Collection, Iterator

from coupdate.diagrams import ocr
from coupdate.diagrams.files import MAX_BYTES, ImageError
from coupdate.diagrams.ocr import TextLine
from coupdate.git import Repositories
from coupdate.parallel import each
from coupdate.warehouse.database import Connection, append_plain_rows

_COLUMNS = ("blob_id", "position", "text", "box_left", "box_top", "box_right", "box_bottom")
_PICTURES_PER_WORKER = 8


def texts(con: Connection, repositories: Repositories, blob_ids: Collection[str]) -> dict[str, list[TextLine]]:
    """The lines in each of these pictures. Without the `ocr` extra, only of those that were read before."""
    found = _held(con, blob_ids)
    if (unread := set(blob_ids) - found.keys()) and ocr.is_installed():
        append_plain_rows(con, "raw.picture_texts", _COLUMNS, _rows(repositories, sorted(repositories.sizes(unread))))
        found = _held(con, blob_ids)
    return found


def forget_others(con: Connection) -> None:
    """Drop the text of the pictures that have left the head."""
    con.execute("delete from raw.picture_texts where blob_id not in (select blob_id from learned.image_blobs)")


def _held(con: Connection, blob_ids: Collection[str]) -> dict[str, list[TextLine]]:
    found: dict[str, list[TextLine]] = {}
    query = f"select {', '.join(_COLUMNS)} from raw.picture_texts where blob_id in (select unnest(?::varchar[]))"
    for blob_id, _, text, *box in con.execute(f"{query} order by all", [[*blob_ids]]).fetchall() if blob_ids else ():
        found.setdefault(blob_id, []).extend([TextLine(text, *box)] if text else [])
    return found


def _rows(repositories: Repositories, blob_ids: list[str]) -> Iterator[tuple[object, ...]]:
    contents = (data or b"" for _, data in repositories.blobs(blob_ids, MAX_BYTES))
    read = each(_read, contents, len(blob_ids), "Reading the text in pictures", per_worker=_PICTURES_PER_WORKER)
    for blob_id, lines in zip(blob_ids, read, strict=True):
        yield from ((blob_id, position, *line) for position, line in enumerate(lines))
        if not lines:
            yield blob_id, *[None] * (len(_COLUMNS) - 1)


def _read(data: bytes) -> list[TextLine]:
    from coupdate.diagrams.images import decode

    try:
        return ocr.read_text(decode(data))
    except ImageError:
        return []
