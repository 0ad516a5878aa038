"""Reads one blob into rows of the raw tables. Worker processes import nothing heavier than this."""

import gc
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any, NamedTuple

from coupdate.sources.parsing import syntax
from coupdate.sources.parsing.includes import MAX_SEGMENTS, places
from coupdate.sources.parsing.languages import LANGUAGES, Language
from coupdate.sources.parsing.symbols import read_symbols, spans
from coupdate.sources.terms import identifiers, line_keys

MAX_BYTES = 2_000_000
# Source is minified when most of it lies in lines longer than this. Prose may have such lines.
LONG_LINE = 1000
_HEAD_BYTES = 8000
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_MARKER_LINES = 30
_GENERATED = re.compile(
    r"@generated\b|<auto-?generated|\bdo not (?:edit|modify)\b(?! (?:the|any|below|above|these)\b)"
    r"|^\W*(?:(?:this )?(?:file|code|source) )?(?:(?:is|was|has been) )?"
    r"(?:auto(?:matically)?[- ]?generated\b|generated (?:automatically|by|from|with)\b)",
    re.IGNORECASE | re.MULTILINE,
)

COLUMNS = {
    "blobs": ("state", "size", "lines", "is_generated"),
    "blob_terms": ("term", "n"),
    "blob_lines": ("line_key",),
    "blob_symbols": ("name", "kind", "role", "n"),
    "blob_calls": ("caller", "callee", "is_call", "n"),
    "blob_comments": ("position", "comment"),
    "blob_packages": ("package",),
    "blob_includes": ("written", "choice", "anchor", "up", "target", "has_extension"),
}


class Blob(NamedTuple):
    key: int
    language: str
    size: int | None  # None if the repository lacks it
    content: bytes | None


class Rows:
    """Rows of the raw tables, kept by column, which is cheap to send between processes."""

    def __init__(self) -> None:
        self.tables: dict[str, dict[str, list[Any]]] = defaultdict(dict)

    def add(self, table: str, key: int, *columns: Iterable[Any]) -> None:
        if not columns:
            return
        stored = self.tables[table]
        for name, values in zip(COLUMNS[table], columns, strict=True):
            stored.setdefault(name, []).extend(values)
        keys = stored.setdefault("blob_key", [])
        keys.extend(repeat(key, len(stored[COLUMNS[table][0]]) - len(keys)))


def read_blobs(blobs: list[Blob], parse: bool = True) -> Rows:
    rows = Rows()
    # Nothing here makes cycles, and looking for them among millions of nodes would add a third to the time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        for blob in blobs:
            state, lines, is_generated = _read(blob, rows, parse)
            rows.add("blobs", blob.key, [state], [blob.size], [lines], [is_generated])
    finally:
        if was_collecting:
            gc.enable()
    return rows


def _read(blob: Blob, rows: Rows, parse: bool) -> tuple[str, int | None, bool]:
    if blob.content is None:
        return "missing" if blob.size is None else "huge", None, False
    is_utf16 = blob.content.startswith(_UTF16_MARKS)
    text = blob.content.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    if "\0" in text[:_HEAD_BYTES]:
        return "binary", None, False
    lines = text.splitlines()
    is_generated = bool(_GENERATED.search("\n".join(line[:200] for line in lines[:_MARKER_LINES])))
    if _is_minified(lines, text):
        return "minified", len(lines), is_generated

    terms = identifiers(text)
    rows.add("blob_terms", blob.key, terms, terms.values())
    rows.add("blob_lines", blob.key, line_keys(text))
    language = LANGUAGES[blob.language]
    if language.package and (declared := re.search(language.package, text[:_HEAD_BYTES])):
        rows.add("blob_packages", blob.key, [declared[1]])
    is_parsed = parse and syntax.can_parse(language) and _parse(blob.key, text, language, rows)
    return "parsed" if is_parsed else "text", len(lines), is_generated


def _is_minified(lines: list[str], text: str) -> bool:
    long = [line for line in lines if len(line) > LONG_LINE]
    size = sum(map(len, long))
    return size > len(text) / 2 and sum(line.count(" ") for line in long) < size / 10


def _parse(key: int, text: str, language: Language, rows: Rows) -> bool:
    source = (text.lower() if language.ignores_case else text).replace("\r\n", "\n").encode()
    if language.dialect and re.search(language.dialect[0], source):
        language = LANGUAGES[language.dialect[1]]
    if language.rewrite:
        source = re.sub(*language.rewrite, source)
    captures = syntax.capture(source, language)
    if captures is None:
        return False

    symbols, calls = read_symbols(source, captures, language)
    if symbols:
        rows.add("blob_symbols", key, *zip(*symbols, strict=True), symbols.values())
    if calls:
        rows.add("blob_calls", key, *zip(*calls, strict=True), calls.values())
    comments = [comment for _, comment in _texts(source, captures, "comment")]
    rows.add("blob_comments", key, range(1, len(comments) + 1), comments)

    nests = _Nests(source, captures)
    packages = {nests.at(start, name) for start, name in _texts(source, captures, "package")}
    rows.add("blob_packages", key, sorted(packages))
    includes = {
        (f"{path} in {nest}" if nest else path): found
        for start, written in _imports(source, captures)
        for nest in [nests.at(start)]
        for path, found in places(written, language.imports, nest)
    }
    tries = [(path, *choice) for path, found in includes.items() for choice in enumerate(found, 1)]
    rows.add("blob_includes", key, *zip(*((path, n, *place) for path, n, place in tries), strict=True))
    return True


def _texts(source: bytes, captures: syntax.Captures, name: str) -> list[tuple[int, str]]:
    found = sorted(set(spans(captures, name)))
    return [(start, source[start:end].decode(errors="replace")) for start, end in found]


def _imports(source: bytes, captures: syntax.Captures) -> Iterator[tuple[int, str]]:
    """Each import; `from a import b, c` counts as `a/b` and `a/c`, either of which may be a file."""
    imports = _texts(source, captures, "include")
    members = defaultdict(list)
    for start, member in _texts(source, captures, "include.member"):
        members[bisect_right(imports, (start, "")) - 1].append(member)
    for at, (start, written) in enumerate(imports):
        for path in [f"{written}/{member}" for member in members[at]] or [written]:
            yield start, path


class _Nests:
    """The modules or namespaces written inside a file, as paths."""

    def __init__(self, source: bytes, captures: syntax.Captures) -> None:
        self.bounds: list[int] = []
        self.paths: list[tuple[str, ...]] = [()]
        marks = []
        for node in captures.get("nest", ()):
            name = source[node.start_byte : node.end_byte].decode(errors="replace")
            marks += [(node.end_byte, name), ((node.parent or node).end_byte, "")]
        names: list[str] = []
        for byte, name in sorted(marks):
            if name:
                names.append(name)
            elif names:
                names.pop()
            self.bounds.append(byte)
            self.paths.append(tuple(names[:MAX_SEGMENTS]))

    def at(self, byte: int, *more: str) -> str:
        return "/".join((*self.paths[bisect_right(self.bounds, byte)], *more)).replace(".", "/")
