"""What pictures show. Reading one takes seconds, so a question knows only those that a build has read."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from coupdate.warehouse import database
from coupdate.warehouse.database import Connection
from coupdate.warehouse.record import Record

_VIEW = "py_pictured_names"


class Picture(NamedTuple):
    blob_id: str
    names: list[tuple[str, Literal["class", "method", "field"]]]  # each class is followed by its members


Pictures = Callable[[], Mapping[str, Picture]]  # by path


def held_pictures(con: Connection, record: Record | None) -> dict[str, Picture]:
    """Another thread may be using the connection."""
    found: dict[str, Picture] = {}
    if record and _VIEW in record.relations:
        with database.beside(con) as own:
            query = f"select diagram, blob_id, name, kind from {_VIEW} order by diagram, box, position"
            for path, blob_id, name, kind in own.execute(query).fetchall():
                found.setdefault(path, Picture(blob_id, [])).names.append((name, kind))
    return found
