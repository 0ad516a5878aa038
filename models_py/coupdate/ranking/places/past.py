"""What the warehouse remembers about lines: which recent updates wrote them, or edited beside them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from coupdate.warehouse.database import Connection, as_json

_UPDATES = """
    select update_seq, update_id, coalesce(subject, '') from py_updates
    where update_seq between ? and ? and is_work order by update_seq
"""
_MOVED = """
    select path, file_id from py_indexed_files
    where as_of = ? and path in (select unnest(from_json(?, '["varchar"]')))
"""


class KnownFile(NamedTuple):
    file_id: int
    role: str | None  # None if the build has not seen it


UNKNOWN = KnownFile(0, None)


class KnownFiles:
    """A query takes longer than reading the files, so only a path that the build has not seen gets one."""

    def __init__(self, con: Connection, as_of: int) -> None:
        self.con, self.as_of = con, as_of
        rows = con.execute("select path, file_id, role from files").fetchall()
        self.by_path = {path: KnownFile(file_id, role) for path, file_id, role in rows}

    def of(self, paths: Mapping[str, str]) -> dict[str, KnownFile]:
        """Each path comes with the one that it had before the question's diff. A renamed file keeps its id."""
        if new := [earlier for earlier in paths.values() if earlier not in self.by_path]:
            found = self.con.execute(_MOVED, [self.as_of, as_json(new)]).fetchall()
            self.by_path |= {path: KnownFile(file_id, None) for path, file_id in found}
        return {path: self.by_path.get(earlier, UNKNOWN) for path, earlier in paths.items()}


@dataclass(frozen=True, eq=False)
class Past:
    """A line is known by its file and text, so edits since the last build do not move what is remembered."""

    update_seqs: NDArray[np.int64]  # oldest first; elsewhere an update is a position in these three
    update_ids: list[str]
    subjects: list[str]
    # One value for each time that an update touched a line, sorted by `line`.
    line: NDArray[np.int64]  # the file's id, and in the low 32 bits the key of the text
    update: NDArray[np.intp]
    is_written: NDArray[np.bool_]

    @classmethod
    def read(cls, con: Connection) -> Self:
        query = "select file_id::bigint * 4294967296 + line_key, update_seq, is_written from py_touched_lines"
        line, seq, is_written = map(np.asarray, con.execute(query).fetchnumpy().values())
        updates = con.execute(_UPDATES, [int(seq.min()), int(seq.max())]).fetchall() if len(seq) else []
        seqs = np.array([row[0] for row in updates], np.int64)
        order = np.argsort(line)
        touches = line[order], np.searchsorted(seqs, seq)[order], is_written[order]
        return cls(seqs, [row[1] for row in updates], [row[2] for row in updates], *touches)

    def without(self, update_seqs: Sequence[int]) -> Self:
        kept = ~np.isin(self.update_seqs, update_seqs)[self.update]
        return replace(self, line=self.line[kept], update=self.update[kept], is_written=self.is_written[kept])
