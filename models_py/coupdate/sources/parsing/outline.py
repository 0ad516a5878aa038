"""Finds which lines each routine, type or section of a text covers."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from tree_sitter import Node

from coupdate.sources.parsing import sections, syntax
from coupdate.sources.parsing.languages import Language, dialect_of, language_of
from coupdate.sources.parsing.languages.grammar import Nodes
from coupdate.sources.parsing.namespaces import Namespaces
from coupdate.sources.parsing.source import pieces, prepared

_LONGEST_OWNER = 120
_TYPE_NAME = re.compile(rb"\b(\w++)\s*+(?:[<\[]|,?\s*\)|$)")
_QUALIFIER = re.compile(rb"\b(?:fun (?:<.*?> )?(\w++)(?:<.*>)?\??\.|(\w++)(?:(?:<[^;(){}]*>)?::~?|\.prototype\.))\Z")


class Parts(NamedTuple):
    language: Language
    # The pieces that parse alone, each after the number of line ends before it and in it.
    pieces: list[tuple[int, int, bytes]]
    numbers: list[int] | None  # as in `Prepared`

    def file_line(self, line: int) -> int:
        return self.numbers[min(line, len(self.numbers)) - 1] if self.numbers else line


class Span(NamedTuple):
    """Lines count from 1, and `last` is included."""

    name: str
    kind: Literal["routine", "type", "section"]
    first: int
    last: int
    owner: str = ""  # the type of a method that is written outside it, as in Go
    namespace: str = ""  # those between the span around it and its owner or name, as in `a.b`


def outline(path: str, text: str) -> list[Span]:
    """In the order of their first lines. A key is a section, named with the keys around it."""
    return _outline(path, text, None)


def symbols_at(path: str, text: str, lines: Iterable[int]) -> list[str | None]:
    """For each line, the name of the innermost routine, type or section around it."""
    wanted = list(lines)
    spans = _outline(path, text, wanted)[::-1]
    return [next((span.name for span in spans if span.first <= line <= span.last), None) for line in wanted]


def _outline(path: str, text: str, lines: list[int] | None) -> list[Span]:
    """Given lines, it may leave out what lies around none of them."""
    language = language_of(path)
    if language.markup.has_sections:
        return _sections(text.split("\n"), has_fences=language.markup.has_fences)
    if language.kind == "settings":
        keys = sections.keys(text, language) if language.grammar else ()
        return [Span(".".join(key.names), "section", key.first, key.last) for key in keys]
    if not syntax.can_parse(dialect_of(language, text)):
        return []
    parts = parts_of(text, language)
    return [
        span._replace(first=parts.file_line(span.first + before), last=parts.file_line(span.last + before))
        for before, size, piece in parts.pieces
        if lines is None or parts.numbers or any(before < line <= before + size + 1 for line in lines)
        for span in _definitions(piece, parts.language)
    ]


@lru_cache(128)
def parts_of(text: str, language: Language) -> Parts:
    source, language, numbers = prepared(text, language)
    parts, before = [], 0
    for piece in pieces(source, language) if language.piece_end else [source]:
        parts.append((before, size := piece.count(b"\n"), piece))
        before += size
    return Parts(language, parts, numbers)


@lru_cache(512)
def _definitions(source: bytes, language: Language) -> list[Span]:
    captures = syntax.capture(source, language, syntax.deadline_for(source)) or {}
    named = {node.byte_range: node for kind in ("signature", "definition.routine") for node in captures.get(kind, ())}
    names = sorted(named)
    found = []
    for node in captures.get("routine", ()):  # a routine's name is the first one in it
        at = bisect_left(names, (node.start_byte, 0))
        if at < len(names) and names[at][1] <= node.end_byte:
            found.append((node, named[names[at]], True))
    types = (node for kind in ("definition.type", "extension") for node in captures.get(kind, ()))
    found += [(definition_of(node, language.nodes), node, False) for node in types]
    namespaces = Namespaces({node for node, _, _ in found}, language.nodes)
    spans = set()
    for node, name, is_routine in found:
        start, end = name.byte_range
        owner = _outer_owner(node, source[max(start - _LONGEST_OWNER, 0) : start]) if is_routine else ""
        outer = namespaces.of(node, name)
        spans.add(
            Span(
                source[start:end].decode(errors="replace").strip(language.affixes),
                "routine" if is_routine else "type",
                node.start_point[0] + 1,
                node.end_point[0] + bool(node.end_point[1]),  # a macro ends at the start of the next line
                owner,
                ".".join(outer[:-1] if outer[-1:] == [owner] else outer),
            )
        )
    return sorted(spans, key=lambda span: (span.first, -span.last, span.name, span.namespace))


def _outer_owner(routine: Node, before_name: bytes) -> str:
    """From Go's receiver, Rust's `impl`, or what precedes the name: `A::`, `A.prototype.` or Kotlin's `fun A.`."""
    if routine.type == "method_declaration" and (receiver := routine.child_by_field_name("receiver")):
        found = _TYPE_NAME.search(receiver.text or b"")
    elif routine.parent and (block := routine.parent.parent) and block.type == "impl_item":
        found = _TYPE_NAME.search(written.text or b"") if (written := block.child_by_field_name("type")) else None
    else:
        found = _QUALIFIER.search(before_name)
    return found[found.lastindex or 0].decode() if found else ""


def definition_of(name: Node, nodes: Nodes) -> Node:
    """What a name is the name of, even where it is written as `A::B`."""
    holder = name.parent or name
    return holder.parent if holder.type in nodes.long_names and holder.parent else holder


def _sections(lines: list[str], *, has_fences: bool) -> list[Span]:
    """A section ends where the next heading starts, of whichever level."""
    headings = list(sections.headings(lines, has_fences))
    ends = [first - 1 for first, _ in headings[1:]] + [len(lines) - (not lines[-1])]
    return [Span(title, "section", first, last) for (first, title), last in zip(headings, ends, strict=False)]
