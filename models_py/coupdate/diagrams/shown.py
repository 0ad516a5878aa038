"""Lands the classes and members that the diagrams at the head show, once a blob."""

from collections.abc import Iterable, Iterator

from coupdate.diagrams import picture_text
from coupdate.diagrams.files import MAX_BYTES as MAX_PICTURE_BYTES
from coupdate.git import Repositories
from coupdate.sources.diagrams import spelling
from coupdate.sources.diagrams.boxes import DiagramError
from coupdate.sources.diagrams.packed import MAX_BYTES
from coupdate.sources.diagrams.paths import is_document, is_plantuml, may_hold_diagram
from coupdate.sources.diagrams.reading import TOO_MANY_BYTES, Drawing, read_drawing
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_READER = "5"  # raise it when a change to the readers would land other rows
_MOST_VERSIONS = 200  # of a document, among which the last edit of its diagrams is looked for
_READS = ("blob_id", "reader", "format", "digest", "error")
_NAMES = (
    *("blob_id", "page", "box", "position", "name", "kind", "name_key", "property_key", "is_universal", "is_partial"),
    *("line", "box_left", "box_top", "box_right", "box_bottom"),
)
_VERSIONS = f"""
    select unnest([old_blob_id, blob_id]) from (
        from raw.changes join py_commits using (source, update_id) where path in (select unnest(?::varchar[]))
        qualify row_number() over (partition by path order by commit_seq desc) <= {_MOST_VERSIONS}
    )
"""


def land(con: Connection, repositories: Repositories, files: Iterable[tuple[str, str]]) -> None:
    """`files` are the paths and blobs at the head, whose images have been classified."""
    blobs = {path: blob_id for path, blob_id in files if may_hold_diagram(path)}
    pictures = set(database.column(con, "select blob_id from learned.image_blobs where is_static_uml"))
    _forget(
        con,
        "reader != ? or (format = 'picture' and blob_id not in (select unnest(?::varchar[])))",
        _READER,
        [*pictures],
    )
    _read(con, repositories, {blob_id for path, blob_id in blobs.items() if is_plantuml(path)}, are_plantuml=True)
    _read(con, repositories, {*blobs.values()})
    drawn = set(database.column(con, "select blob_id from raw.diagram_reads where format is not null"))
    documents = [path for path, blob_id in blobs.items() if blob_id in drawn and is_document(path)]
    versions = set(filter(None, database.column(con, _VERSIONS, [documents]))) if documents else set()
    _read(con, repositories, versions)
    _read_pictures(con, repositories, pictures - drawn)
    _forget(con, "blob_id not in (select unnest(?::varchar[]))", [*blobs.values(), *versions, *pictures])


def forget_all(con: Connection) -> None:
    _forget(con, "true")


def _forget(con: Connection, condition: str, *params: object) -> None:
    if database.scalar(con, f"delete from raw.diagram_reads where {condition}", params):
        con.execute("delete from raw.diagram_names where blob_id not in (select blob_id from raw.diagram_reads)")


def _read(con: Connection, repositories: Repositories, blob_ids: set[str], *, are_plantuml: bool = False) -> None:
    if not (unread := blob_ids and blob_ids.difference(database.column(con, "select blob_id from raw.diagram_reads"))):
        return
    reads: dict[str, Drawing | str | None] = {}
    for blob_id, content in repositories.blobs(sorted(repositories.sizes(unread)), MAX_BYTES):
        try:
            reads[blob_id] = TOO_MANY_BYTES if content is None else read_drawing(content, is_plantuml=are_plantuml)
        except DiagramError as error:
            reads[blob_id] = str(error)
    _append(con, reads)


def _read_pictures(con: Connection, repositories: Repositories, blob_ids: set[str]) -> None:
    if not (texts := picture_text.texts(con, repositories, blob_ids)):
        return
    from coupdate.diagrams.images import decode
    from coupdate.diagrams.picture_boxes import read_boxes

    reads: dict[str, Drawing | str | None] = {
        blob_id: Drawing("picture", [read_boxes(decode(content), texts[blob_id])])
        for blob_id, content in repositories.blobs(texts, MAX_PICTURE_BYTES)
        if content
    }
    _forget(con, "blob_id in (select unnest(?::varchar[]))", [*reads])
    _append(con, reads)


def _append(con: Connection, reads: dict[str, Drawing | str | None]) -> None:
    """Each blob has a drawing, the reason why it cannot be read, or neither."""
    rows = (
        (blob_id, _READER, read.format, read.digest or None, read.gap)
        if isinstance(read, Drawing)
        else (blob_id, _READER, None, None, read)
        for blob_id, read in reads.items()
    )
    database.append_plain_rows(con, "raw.diagram_reads", _READS, rows)
    names = (row for blob_id, read in reads.items() if isinstance(read, Drawing) for row in _names(blob_id, read))
    database.append_plain_rows(con, "raw.diagram_names", _NAMES, names)


def _names(blob_id: str, drawing: Drawing) -> Iterator[tuple[object, ...]]:
    boxes = ((page, box) for page, boxes in enumerate(drawing.pages, 1) for box in boxes)
    for number, (page, box) in enumerate(boxes, 1):
        for position, shown in enumerate([box.title, *box.members]):
            name, kind, at = shown
            is_universal = kind == "method" and spelling.is_universal(name, box.title.name)
            place = at.line, *(at.area or [None] * 4)
            yield blob_id, page, number, position, name, kind, *shown.spelling, is_universal, box.is_partial, *place
