"""Reads one blob into rows of the raw tables. Worker processes import nothing heavier than this."""

import gc
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import repeat
from typing import Any, NamedTuple

from coupdate.sources.parsing import syntax
from coupdate.sources.parsing.aliases import aliases_in
from coupdate.sources.parsing.includes import Place
from coupdate.sources.parsing.languages import LANGUAGES, dialect_of
from coupdate.sources.parsing.source import Findings, SourceReader, prepared
from coupdate.sources.terms import identifiers, line_keys
from coupdate.sources.text import file_text

MAX_BYTES = 2_000_000
# Source is minified when most of it lies in lines longer than this. Prose may have such lines.
LONG_LINE = 1000
_HEAD_BYTES = 8000
_MARKER_LINES = 30
_GENERATED = re.compile(
    r"@generated\b|<auto-?generated|\bdo not (?:edit|modify)\b(?! (?:the|any|below|above|these)\b)"
    r"|^\W*(?:(?:this )?(?:file|code|source) )?(?:(?:is|was|has been) )?"
    r"(?:auto(?:matically)?[- ]?generated\b|generated (?:automatically|by|from|with)\b)",
    re.IGNORECASE | re.MULTILINE,
)
# One a process, since the versions of a large file fall into several batches.
_READER = SourceReader()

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
    text = file_text(blob.content)
    if text is None:
        return "binary", None, False
    lines = text.splitlines()
    is_generated = bool(_GENERATED.search("\n".join(line[:200] for line in lines[:_MARKER_LINES])))
    language = LANGUAGES[blob.language]
    is_minified = looks_minified(lines, text)
    if is_minified and not (parse and language.embedded):
        return "minified", len(lines), is_generated

    # The pictures in a notebook are not words.
    terms = identifiers(prepared(text, language).source.decode() if is_minified else text)
    rows.add("blob_terms", blob.key, terms, terms.values())
    rows.add("blob_lines", blob.key, line_keys(text))
    if language.package and (declared := re.search(language.package, text[:_HEAD_BYTES])):
        rows.add("blob_packages", blob.key, [declared[1]])
    if language.aliases:
        _add_includes(blob.key, aliases_in(text, language), rows)
    dialect = dialect_of(language, text)
    is_wanted = language.is_source or not is_generated  # not a `configure` script
    found = parse and is_wanted and syntax.can_parse(dialect) and _READER.read(text, dialect)
    if found:
        _add_findings(blob.key, found, rows)
    return "parsed" if found else "text", len(lines), is_generated


def looks_minified(lines: list[str], text: str) -> bool:
    long = [line for line in lines if len(line) > LONG_LINE]
    size = sum(map(len, long))
    return size > len(text) / 2 and sum(line.count(" ") for line in long) < size / 10


def _add_findings(key: int, found: Findings, rows: Rows) -> None:
    if found.symbols:
        rows.add("blob_symbols", key, *zip(*found.symbols, strict=True), found.symbols.values())
    if found.calls:
        rows.add("blob_calls", key, *zip(*found.calls, strict=True), found.calls.values())
    rows.add("blob_comments", key, range(1, len(found.comments) + 1), found.comments)
    rows.add("blob_packages", key, sorted(found.packages))
    _add_includes(key, found.includes, rows)


def _add_includes(key: int, includes: dict[str, list[Place]], rows: Rows) -> None:
    tries = [(path, n, *place) for path, places in includes.items() for n, place in enumerate(places, 1)]
    rows.add("blob_includes", key, *zip(*tries, strict=True))
