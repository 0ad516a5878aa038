"""Tells what each occurrence of a name in a file is: a definition, an import, a use, or mere words."""

import re
import sys
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from threading import Lock
from typing import Literal

from cachetools import LRUCache, cached
from tree_sitter import Node

from coupdate.ranking.broken.edits import whole
from coupdate.sources.parsing import shapes, syntax
from coupdate.sources.parsing.includes import Place
from coupdate.sources.parsing.languages import Language, dialect_of, language_of
from coupdate.sources.parsing.languages.grammar import Nodes
from coupdate.sources.parsing.languages.rules import Rules
from coupdate.sources.parsing.outline import Parts, definition_of, parts_of
from coupdate.sources.parsing.source import PASSING, includes_in

# `label` is a name that the code gives to a value, as in `f(name=1)` or `a.name = 1`.
# `text` is anything in a file that is not parsed.
Role = Literal["definition", "declaration", "local", "import", "use", "label", "string", "comment", "text"]

_LONGEST_LINE = 2000  # a longer one is data, or minified
_TYPE_ARGUMENTS = rb"(?:<[\w\s,.?<>\[\]]*>|template\b)?"  # as in `Lists.<A>of()` and `a.template get<A>()`
_QUALIFIER = re.compile(
    rb"(?:(\w+)(?:::<[^()]*>)?|[^\s.])\s*(\??\.|\??->|::|\\)" + _TYPE_ARGUMENTS + rb"\s*\Z|^\s*(\.)\Z"
)
_DEFINING_WORD = re.compile(
    rb"(?<![&*'])\b(?:fn|struct|enum|type|trait|const|static|mod|let|mut|ref|class|namespace)\s+\Z"
)
_OWN = re.compile(r"|self|cls|this|(module\.)?exports|.*\.prototype|window|globalThis")
_WORD_BYTE = re.compile(rb"[\w\x80-\xff]")
_ASSIGNED = re.compile(rb"(?:\s*,\s*\w+)*\s*:=")


@dataclass(frozen=True, eq=False)
class Mention:
    source: "Source"
    name: str
    line: int
    role: Role
    node: Node | None = None
    kind: str = "data"  # or `routine` or `type`
    qualifier: str | None = None  # `a` in `a.name`, or "" after something longer than a word
    joint: str = ""  # the `.`, `->` or `::` after the qualifier
    scope: Node | None = None  # the outermost routine around it, other than the one that it names
    offset: int = 0  # lines before the piece that `node` is in
    is_member: bool = False  # for a definition: of a field or a method
    is_unsure: bool = False  # in a macro or in broken syntax, where the parser cannot tell what it is
    marks: tuple[str, str] = ("", "")  # what else its token has before and after it, as in `@size` and `empty?`

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def family(self) -> str:
        return self.source.language.family

    @property
    def rules(self) -> Rules:
        return self.source.language.rules

    @property
    def nodes(self) -> Nodes:
        return self.source.language.nodes

    @property
    def spelling(self) -> str:
        return self.name.join(self.marks)

    @property
    def defines(self) -> bool:
        return self.role in ("definition", "declaration")

    @property
    def is_override(self) -> bool:
        return bool(self.node and shapes.is_override(self.node, self.nodes))

    @property
    def names_field(self) -> bool:
        return bool(self.node and shapes.names_field(self.node, self.nodes))

    @property
    def is_default(self) -> bool:
        """Whether an import chooses this name of its own accord for what it takes."""
        holder = self.node.parent if self.node and self.rules.has_default_imports else None
        return bool(holder and holder.type in ("import_clause", "namespace_import", "variable_declarator"))

    @property
    def bases(self) -> list[str]:
        """Those of the type that it is in."""
        return shapes.bases_of(self.owner.node, self.nodes) if self.owner else []

    def is_like(self, other: "Mention") -> bool:
        """`size`, `size?` and `$size` are different names."""
        if {self.marks, other.marks} == {("", ""), ("", "=")}:  # an accessor defines both
            return any(one.defines and shapes.text_of(one.node).startswith(":") for one in (self, other))
        return self.marks == other.marks

    def namesakes(self, source: "Source") -> list["Mention"]:
        return [one for one in source.mentions(self.name) if one.is_like(self)]

    @cached_property
    def owner(self) -> shapes.Owner | None:
        return shapes.owner_of(self.node, self.nodes) if self.node else None

    def has_owner_of(self, other: "Mention") -> bool:
        return (self.owner and self.owner.name) == (other.owner and other.owner.name)

    @cached_property
    def statement(self) -> Node | None:
        """The import that it is part of."""
        if not self.node:
            return None
        found = shapes.import_around(self.node, self.nodes)
        if found or self.role != "string":
            return found
        around = [self.node, *shapes.ancestors(self.node)]  # it may be the path that a call loads
        return next(
            (one for one in _captures(around[-1], self.source.language, self.node)["include"] if one in around), None
        )

    @property
    def imports(self) -> list[tuple[str, list[Place]]]:
        """Each path that its import names, with the places where that may be."""
        if not (self.node and self.statement):
            return []
        root = [self.node, *shapes.ancestors(self.node)][-1]
        captures = _captures(root, self.source.language, self.statement)
        found = includes_in(self.source.piece_at(self.line), captures, self.source.language)
        return [(path, [one for one in places if one.anchor not in PASSING]) for path, places in found.items()]


class Source:
    """A file's text. A piece of it is parsed only when a name in that piece is asked about."""

    def __init__(self, path: str, text: str, role: str) -> None:
        self.path, self.text, self.role, self.language = path, text, role, dialect_of(language_of(path), text)
        self.is_parsed = syntax.can_parse(self.language)
        self._mentions: dict[str, list[Mention]] = {}
        self._givers: dict[str, list[Mention]] = {}
        self._read: dict[tuple[str, int, int], Mention] = {}
        self._on_line: dict[tuple[str, int], list[Mention]] = {}
        # Its mentions keep their syntax trees alive, also when a mass edit has pushed those out of the shared caches.
        self._parse, self._line_starts = cache(_parse), cache(_line_starts)

    @cached_property
    def parts(self) -> Parts:
        if self.is_parsed:
            return parts_of(self.text, self.language)
        return Parts(self.language, [(0, 0, self.text.encode())], None)

    def piece_at(self, line: int) -> bytes:
        return self.parts.pieces[self._number_at(line)][2]

    def mentions(self, name: str) -> list[Mention]:
        if name not in self._mentions:
            self._mentions[name] = self.between(name, 1, sys.maxsize)
        return self._mentions[name]

    def givers(self, name: str) -> list[Mention]:
        """The occurrences that may give the name a meaning."""
        if name not in self._givers:
            self._givers[name] = [one for one in self.mentions(name) if one.defines or one.role in ("local", "import")]
        return self._givers[name]

    def on_line(self, name: str, line: int) -> list[Mention]:
        if (name, line) not in self._on_line:
            self._on_line[name, line] = self.between(name, line, line)
        return self._on_line[name, line]

    def between(self, name: str, first: int, last: int) -> list[Mention]:
        if self.parts.numbers is not None:
            return [one for one in self._embedded(name) if first <= one.line <= last]
        parts = self.parts.pieces[self._number_at(first) : self._number_at(last) + 1]
        return [one for before, _, piece in parts for one in self._in_piece(name, before, piece, first, last)]

    def _embedded(self, name: str) -> list[Mention]:
        """What lies around the code counts as strings."""
        if name not in self._mentions:
            code = list(self._in_piece(name, 0, self.piece_at(1), 1, sys.maxsize))
            starts = _line_starts(content := self.text.encode())
            lines = {bisect_right(starts, one.start()) for one in re.finditer(whole(name).encode(), content)}
            around = [Mention(self, name, line, "string") for line in lines - {one.line for one in code}]
            self._mentions[name] = sorted(code + around, key=lambda one: one.line)
        return self._mentions[name]

    def _number_at(self, line: int) -> int:
        return max(0, bisect_right(self.parts.pieces, line - 1, key=lambda part: part[0]) - 1)

    def _in_piece(self, name: str, before: int, piece: bytes, first: int, last: int) -> Iterator[Mention]:
        word = (name.lower() if self.language.ignores_case else name).encode()
        if first != last and word not in piece:
            return
        starts = self._line_starts(piece)
        end, stop = (
            starts[min(max(first - before - 1, 0), len(starts) - 1)],
            starts[min(last - before, len(starts) - 1)],
        )
        while (start := piece.find(word, end, stop)) >= 0:
            end, line = start + len(word), before + bisect_right(starts, start)
            if _WORD_BYTE.search(piece[start - 1 : start] + piece[end : end + 1]):
                continue
            if (key := (name, before, start)) not in self._read:
                is_short = start - starts[line - before - 1] < _LONGEST_LINE
                line = self.parts.file_line(line)
                if self.is_parsed and is_short and (root := self._parse(piece, self.language)):
                    self._read[key] = _Reading(self, name, line, before, piece, root, start, end).mention()
                else:
                    self._read[key] = Mention(self, name, line, "text")
            yield self._read[key]


@lru_cache(256)
def _line_starts(piece: bytes) -> list[int]:
    """Where each line starts, and then where the last one ends."""
    return [0, *accumulate(len(line) + 1 for line in piece.split(b"\n"))]


# A tree takes about fifteen times the bytes of its source, so a server keeps those of only a few megabytes.
@cached(LRUCache(3_000_000, getsizeof=lambda root: 1_000 + (root.end_byte if root else 0)), lock=Lock())
def _parse(piece: bytes, language: Language) -> Node | None:
    return syntax.parse(piece, language, syntax.deadline_for(piece))


def _captures(root: Node, language: Language, around: Node) -> syntax.Captures:
    found: syntax.Captures = defaultdict(list)
    for captures in syntax.matches_at(root, language, around.byte_range):
        for name, nodes in captures.items():
            found[name] += nodes
    return found


class _Reading:
    """One occurrence, and what the syntax around it says."""

    def __init__(
        self, source: Source, name: str, line: int, offset: int, piece: bytes, root: Node, start: int, end: int
    ) -> None:
        self.source, self.name, self.line, self.offset, self.root = source, name, line, offset, root
        self.rules, self.nodes = source.language.rules, source.language.nodes
        self.node = node = root.descendant_for_byte_range(start, end) or root
        self.parent = node.parent or root
        self.marks = "", ""
        if node.type in self.nodes.marked_names:
            before, after = piece[node.start_byte : start], piece[end : node.end_byte]
            self.marks = before.decode(errors="replace").removeprefix(":"), after.decode(errors="replace")
            start, end = node.byte_range
        self.is_whole = node.byte_range == (start, end)
        if {node.type, self.parent.type} & {*self.nodes.variables}:
            self.marks, start = ("$", ""), start - (piece[start - 1 : start] == b"$")
        self.before, self.after = piece[max(0, start - 120) : start], piece[end : end + 120]

    def mention(self) -> Mention:
        node, place = self.node, (self.source, self.name, self.line)
        words = "string" if node.type in self.nodes.words else shapes.words_role(node, self.before)
        if words == "comment" or (words and self.nodes.binders):
            return Mention(*place, words, node, offset=self.offset)
        captures = _captures(self.root, self.source.language, node)
        marks = {name for name, nodes in captures.items() if node in nodes and not name.startswith(("_", "include"))}
        self.marks = ("", "=") if "setter" in marks else ("$", "") if "assigned" in marks else self.marks
        if words and not (marks and self.is_whole):
            return Mention(*place, words, node, offset=self.offset, marks=self.marks)
        holders = {*captures["routine"], *captures["scope"]}
        around = list(shapes.ancestors(node))
        scopes = [one for one in around if one in holders]
        kind = next((kind for kind in ("routine", "type") if f"definition.{kind}" in marks), "data")
        kind = "routine" if marks & {"signature", "declaration.routine"} else kind
        has_body = kind == "routine" and bool(scopes) and self._is_name_of(scopes[0], captures)
        scopes = scopes[1:] if has_body else scopes
        joined = _QUALIFIER.search(self.before)
        joint = (joined[2] or joined[3]).decode().lstrip("?") if joined else ""
        # An arrow may also lead to a result's type or a lambda's body, and two dots make a range.
        if joined and (joint not in self.rules.joints or joined[0].endswith(b"..") or self._follows_comment(joined)):
            joined, joint = None, ""
        is_unsure = not self.is_whole or any(one.type in ("ERROR", "token_tree") for one in around[:2])
        role = self._role(marks, kind, has_body, is_unsure, bool(joint))
        # `fun A.b()` and `create table a.b` do not put `b` in `A`.
        is_member = bool(joint) and not (self.rules.qualified_definitions_are_free and role == "definition")
        is_member = is_member or "member" in marks or shapes.is_member(node, scopes[0] if scopes else None, self.nodes)
        if role == "definition" and any(one in captures["external"] for one in around[:3]):
            role = "declaration"
        is_global = self.rules.routines_are_global and not marks & {"variable", "assigned"}
        if role == "definition" and scopes and not (is_member or is_global):
            role = "local"
        qualifier = (joined[1] or b"").decode() if joined else None
        scope = scopes[-1] if scopes else None
        return Mention(*place, role, node, kind, qualifier, joint, scope, self.offset, is_member, is_unsure, self.marks)

    def _is_name_of(self, holder: Node, captures: syntax.Captures) -> bool:
        if not self.nodes.binders:
            return holder == definition_of(self.node, self.nodes) and holder in captures["routine"]
        return shapes.is_name_of(self.node, holder)

    def _follows_comment(self, joined: re.Match[bytes]) -> bool:
        """Whether the dot before it only ends a sentence on the line above."""
        if b"\n" not in joined[0][joined.end(2) - joined.start() :] or not joined[2]:
            return False
        at = self.node.start_byte - len(self.before) + joined.start(2)
        return "comment" in (self.root.descendant_for_byte_range(at, at + 1) or self.root).type

    def _role(self, marks: set[str], kind: str, has_body: bool, is_unsure: bool, is_qualified: bool) -> Role:
        if self.parent.type == "mod_item":
            return "definition"
        if shapes.import_around(self.node, self.nodes):
            return "import"
        if kind == "routine":
            is_alias = not self.nodes.binders and "definition.routine" in marks
            return "definition" if is_alias or (has_body and not shapes.is_overload(self.parent)) else "declaration"
        if "label" in marks:
            return "label"
        if marks & {"definition.type", "definition.data", "variable", "assigned"}:
            return "definition"
        is_assigned = _ASSIGNED.match(self.after) or (self.before.endswith(b" using ") and self.after[:2] == b" =")
        if self.node.type == "metavariable" or (is_unsure and self.name == "ref"):  # a macro's own words
            return "label"
        if "local" in marks or (not is_qualified and (shapes.binds(self.node, self.nodes) or is_assigned)):
            return "local"
        if not self.nodes.binders:
            return "use"
        if (holder := shapes.set_on(self.node)) is not None and not _OWN.fullmatch(holder):
            return "label"
        if holder is not None or (is_unsure and _DEFINING_WORD.search(self.before)):
            return "definition"
        is_label = self.parent.type == "token_tree" and re.match(rb"\s*(:(?!:)|=(?![=>]))", self.after)
        return "label" if (is_label and not is_qualified) or shapes.is_label(self.node) else "use"
