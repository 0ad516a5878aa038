"""Finds the files that a user means by the paths that they type."""

import os
import posixpath
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from coupdate.errors import CoupdateError
from coupdate.ranking.answering.question import encodable
from coupdate.ranking.answering.workspace import Workspace
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_PATH_NOW = """
    select max_by(present.path, former.commit_seq)
    from py_former_paths as former
    join files using (path)
    join py_indexed_files as present using (as_of, file_id)
    where former_path in (select unnest(?::text[]))
"""


class TypedPaths:
    def __init__(self, con: Connection, workspace: Workspace, *, from_git: bool) -> None:
        self.con, self.workspace, self.from_git = con, workspace, from_git
        self._file = workspace.file

    @cached_property
    def _known(self) -> set[str]:
        """The present tree's files, once the connection shows them."""
        query = "select path from py_indexed_files where as_of = (select max(as_of) from py_indexed_files)"
        return set(database.column(self.con, query))

    def existing(self, typed: Sequence[str | Path]) -> list[str]:
        """Those that name a file in the checkout, as paths from its root."""
        readings = (self._readings(os.fspath(name)) for name in typed)
        found = (next((path for path in paths if self._is_file(path)), None) for paths in readings)
        return [path for path in found if path and ".git" not in path.split("/")]

    def names_something(self, typed: str) -> bool:
        """Whether a file or folder goes by this path."""
        return any(path in self._known or os.path.lexists(self._file(path)) for path in self._readings(typed))

    def _is_file(self, path: str) -> bool:
        return os.path.isfile(self._file(path))  # noqa: PTH113  (`is_file` raises on a name that is too long)

    def resolve(self, typed: Sequence[str | Path], notes: list[str]) -> list[str]:
        """The paths that the index knows the typed files by. What the user should know is added to `notes`."""
        return [self._resolve(os.fspath(name), notes) for name in typed]

    def is_on_disk(self, path: str) -> bool:
        return os.path.lexists(self._file(path))

    def renamed(self, path: str) -> str | None:
        """The present path of a file that is no longer at this path from the root."""
        if self.is_on_disk(path) or path in self._known:
            return None
        now: str | None = database.scalar(self.con, _PATH_NOW, [[path]])
        return now

    def _resolve(self, typed: str, notes: list[str]) -> str:
        readings, known = self._readings(typed), self._known
        if not readings:
            raise CoupdateError(f"{typed} is outside {' and '.join(map(str, self.workspace.roots.values()))}.")
        for path in readings:
            if path in known:
                return path
            if path == "." or any(other.startswith(f"{path}/") for other in known) or self._file(path).is_dir():
                raise CoupdateError(f"{typed} is a folder. Name the files in it that you are changing.")
            if os.path.lexists(self._file(path)):
                return _new(path, notes)
        # Nothing is at any reading, so prefer one whose folder exists.
        path = next((path for path in readings if self._file(path).parent.is_dir()), readings[0])
        if now := database.scalar(self.con, _PATH_NOW, [readings]):
            notes.append(f"{typed} is now {now}.")
            return str(now)
        # It may start from the root of another repository.
        elsewhere = [one for root in self.workspace.roots if (one := root + posixpath.normpath(typed)) in known]
        if near := elsewhere[:3] or near_matches(path, known):
            raise CoupdateError(
                f"There is no {typed}. Did you mean {' or '.join(near)}? If it is a new file, create it first."
            )
        return _new(path, notes)

    def _readings(self, typed: str) -> list[str]:
        """The path from the current folder, if that is inside the repository, and then from the root."""
        absolute = Path(os.path.abspath(typed))  # noqa: PTH100  (resolving would follow a tracked link)
        located = absolute.parent.resolve() / absolute.name
        readings = [*filter(None, [self.workspace.path_of(located)])]
        from_root = posixpath.normpath(typed)
        if not self.from_git or not Path(typed).is_absolute():
            readings += [*self.workspace.readings(from_root), *self.workspace.readings(from_root.replace("\\", "/"))]
        inside = (path for path in dict.fromkeys(readings) if not self.from_git or self._stays_inside(path))
        return [encodable(path) for path in inside]

    def _stays_inside(self, path: str) -> bool:
        """False if `..\\` or a link to a folder leads out of the checkout."""
        prefix, root = self.workspace.root_of(path) or ("", self.workspace.root)
        return Path(os.path.realpath(self._file(path).parent)).is_relative_to(root) or path in (".", prefix[:-1])


def _new(path: str, notes: list[str]) -> str:
    notes.append(f"The warehouse has no history of {path}, so its path alone speaks for it.")
    return path


def near_matches(path: str, known: set[str]) -> list[str]:
    """Up to three files that a mistyped path may have meant."""
    from difflib import get_close_matches

    lowered, name = path.lower(), posixpath.basename(path).lower()
    if ending := sorted(other for other in known if f"/{other.lower()}".endswith(f"/{lowered}")):
        return ending[:3]

    def is_slip(other: str) -> bool:
        """Another number or another extension makes a sibling, not a slip."""
        one, two = (re.sub(r"\d+|\.\w+$", "", text) for text in (lowered, other.lower()))
        return one != two and abs(len(other) - len(path)) <= 2

    folder = posixpath.dirname(lowered)
    beside = {
        posixpath.basename(other).lower(): other
        for other in known
        if is_slip(other) and posixpath.dirname(other).lower() == folder
    }
    elsewhere = [other for other in known if is_slip(other) and posixpath.basename(other).lower() == name]
    return [beside[match] for match in get_close_matches(name, beside, 3, 0.8)] or get_close_matches(
        path, elsewhere, 3, 0.85
    )
