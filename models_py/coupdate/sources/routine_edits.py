"""Compares the routines of two versions of a file. Worker processes import nothing heavier than this."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

from coupdate.git import Repositories
from coupdate.sources.parsing.outline import outline
from coupdate.sources.text import file_text

COLUMNS = ("old_blob_id", "blob_id", "routine", "kind", "event", "line", "lines", "line_keys")
MAX_BYTES = 1_000_000
_LONGEST_LINE = 5000  # a file with a longer one is minified or holds data
_COMMENT = re.compile(r"\s*(//|/\*|\*(\s|/|$)|#(\s|$))")
_DECORATORS = ("@", "#[")
_WORD = re.compile(r"\w\w")


class Comparison(NamedTuple):
    path: str
    old_blob_id: str  # empty for a new file
    blob_id: str  # empty for a deleted one


class Routine(NamedTuple):
    """A routine or a type. Overloads count as one."""

    full_name: str  # with its namespaces
    kind: str
    line: int
    lines: int
    own_lines: list[str]  # without those of the routines inside it


def read_edits(repositories: Repositories, comparisons: Sequence[Comparison]) -> list[tuple[object, ...]]:
    """The rows of `COLUMNS`. Give a file's versions together, so that each is parsed once."""
    paths = {blob_id: path for path, *blob_ids in comparisons for blob_id in blob_ids if blob_id}
    texts = (
        (blob_id, None if content is None else file_text(content))
        for blob_id, content in repositories.blobs(paths, MAX_BYTES)
    )
    versions: dict[str, dict[str, Routine] | None] = {"": {}}
    versions |= {blob_id: None if text is None else routines(paths[blob_id], text) for blob_id, text in texts}
    return [
        (old_blob_id, blob_id, *edit)
        for _, old_blob_id, blob_id in comparisons
        if (old := versions[old_blob_id]) is not None and (new := versions[blob_id]) is not None
        for edit in _edits(old, new)
    ]


def routines(path: str, text: str) -> dict[str, Routine] | None:
    """By name, which for an inner one starts with those around it: `Flask.run`. None if the text is minified.

    Only namesakes are named with their namespaces.
    """
    lines = text.split("\n")
    if max(map(len, lines)) > _LONGEST_LINE:
        return None
    owners = [""] * len(lines)
    around: list[tuple[str, str, int]] = []
    short_names: dict[str, str] = {}
    found: dict[str, Routine] = {}
    for span in outline(path, text):
        if span.kind == "section":
            continue
        while around and around[-1][2] < span.last:
            around.pop()
        outer, short_outer, _ = around[-1] if around else ("", "", 0)
        name = ".".join(filter(None, (outer, span.namespace, span.owner, span.name)))
        short_name = short_names.setdefault(name, ".".join(filter(None, (short_outer, span.owner, span.name))))
        around.append((name, short_name, span.last))
        start, end = span.first - 1, min(span.last, len(lines))
        while start and lines[start - 1].lstrip().startswith(_DECORATORS):
            start -= 1
        owners[start:end] = [name] * (end - start)
        known = found.get(name) or Routine(name, span.kind, span.first, 0, [])
        found[name] = known._replace(lines=known.lines + span.last - span.first + 1)
    start = 0
    for owner, run in groupby(owners):
        end = start + len([*run])
        if owner:
            found[owner].own_lines.extend(lines[start:end])
        start = end
    uses = Counter(one for name, short_name in short_names.items() for one in {name, short_name})
    return {short if uses[short := short_names[name]] == 1 else name: routine for name, routine in found.items()}


def _edits(old: dict[str, Routine], new: dict[str, Routine]) -> Iterator[tuple[object, ...]]:
    def row(name: str, event: str, keys: list[int] | None = None) -> tuple[object, ...]:
        routine = (old if event == "delete" else new)[name]
        return name, routine.kind, event, routine.line, routine.lines, keys

    successors = _successors(old, new)
    for name, before in old.items():
        if name not in successors:
            yield row(name, "delete", line_keys(name, before.own_lines))
        elif (new_name := successors[name]) != name:
            yield row(name, "delete", _move_keys(before))
            yield row(new_name, "add", _move_keys(new[new_name]))
        elif before.own_lines != new[name].own_lines and _text(before) != _text(new[name]):
            yield row(name, "edit")
    kept = {*successors.values()}
    yield from (row(name, "add", line_keys(name, one.own_lines)) for name, one in new.items() if name not in kept)


def _successors(old: dict[str, Routine], new: dict[str, Routine]) -> dict[str, str]:
    """The new name of each routine that stays. It may have got or lost a namesake, or its namespace be renamed."""
    new_names = {routine.full_name: name for name, routine in new.items()}
    found = {name: new_names[routine.full_name] for name, routine in old.items() if routine.full_name in new_names}
    return {name: name for name in (old.keys() & new.keys()) - {*found.values()}} | found


def _move_keys(routine: Routine) -> list[int]:
    """In place of its lines' keys, which a namesake may share. Half of them survive any edit, enough for a move."""
    return [_key(routine.full_name), _key(f"{routine.full_name} {_text(routine)}")]


def _text(routine: Routine) -> str:
    return "".join(_code(routine.own_lines))


def _code(lines: Iterable[str]) -> Iterator[str]:
    """The lines without layout, and without those that are only a comment."""
    return ("".join(line.split()) for line in lines if not _COMMENT.match(line))


def line_keys(name: str, lines: Iterable[str]) -> list[int]:
    """What a definition with these lines can be recognised by under another name."""
    own_name = name.rpartition(".")[2]
    nameless = {line.replace(own_name, "") for line in _code(lines) if _WORD.search(line)}
    return sorted({*map(_key, nameless)})


def _key(text: str) -> int:
    return crc32(text.encode(errors="replace")) >> 1
