"""Finds what a user means by a name that they give a report: a file, a folder, a component or a group."""

import os
import posixpath
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from coupdate.errors import CoupdateError
from coupdate.reports.scope import Scoped

MODELS = ("py_entities", "py_former_paths")
Names = str | Path | Sequence[str | Path]


class Pick(NamedTuple):
    name: str
    paths: list[str]  # with those of a folder's or component's deleted files
    entities: list[str]  # what the report calls them


def pick(warehouse: Scoped, names: Names, *, most: int = 2) -> list[Pick]:
    typed = [os.fspath(name).removeprefix("…/") for name in ([names] if isinstance(names, str | Path) else names)]
    if len(typed) > most:
        raise CoupdateError(f"This report takes at most {most} name{'s' * (most != 1)}, and got {len(typed)}.")
    found = [_pick(warehouse, name) for name in typed]
    if len({each.name for each in found}) < len(found):
        raise CoupdateError(f"{found[0].name} is named twice.")
    return found


def of_code(warehouse: Scoped, picks: Sequence[Pick], *, all_files: bool) -> Scoped:
    """The warehouse without tests, documents and the like, unless they are wanted or one of the picks holds no code."""
    code = warehouse.having(only_code=True)
    if all_files:
        return warehouse
    paths = {row["path"] for row in code.rows("select path from py_entities")} if picks else set()
    return warehouse if any(paths.isdisjoint(each.paths) for each in picks) else code


def _pick(warehouse: Scoped, typed: str) -> Pick:
    entities = {row["path"]: row["entity"] for row in warehouse.rows("from py_entities")}
    files = warehouse.rows("select path, component from file_components order by path")

    def of(name: str, paths: list[str]) -> Pick:
        return Pick(name, paths, sorted({entities[path] for path in paths if path in entities}))

    if warehouse.scope.files_by != "file" and typed.rstrip("/") in entities.values():
        return of(typed.rstrip("/"), [path for path, entity in entities.items() if entity == typed.rstrip("/")])
    readings = _readings(warehouse, typed)
    options = [of(path, [path]) for path in readings]
    options.append(of(typed, [file["path"] for file in files if file["component"] == typed]))
    for path in readings:
        inside = "" if path == "." else f"{path}/"
        options.append(of(f"{path}/", [file["path"] for file in files if file["path"].startswith(inside)]))
    if found := next((option for option in options if option.entities), None):
        return found
    moved = warehouse.rows(
        "select path from py_former_paths where former_path in (select unnest(?::text[])) order by commit_seq desc",
        [readings],
    )
    ending = [path for path in entities if path.endswith(f"/{readings[-1]}")]
    for paths in ([row["path"] for row in moved[:1]], ending):
        if len(paths) == 1 and paths[0] in entities:
            return of(paths[0], paths)
    from difflib import get_close_matches

    known = {*entities, *entities.values(), *(file["component"] for file in files if file["component"])}
    near = sorted(ending)[:3] or get_close_matches(typed, sorted(known), 3, 0.75)
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    raise CoupdateError(f"{typed} names no single file, folder or component of the last commit.{hint}")


def _readings(warehouse: Scoped, typed: str) -> list[str]:
    """The path from the current folder, if that leads into a repository, and then from the root."""
    absolute = Path(os.path.abspath(typed))  # noqa: PTH100  (resolving would follow a tracked link)
    located = absolute.parent.resolve() / absolute.name
    readings = [
        repository.prefix + located.relative_to(repository.root).as_posix()
        for repository in warehouse.repositories()
        if located.is_relative_to(repository.root)
    ]
    return [posixpath.normpath(path) for path in (*readings, typed, typed.replace("\\", "/"))]
