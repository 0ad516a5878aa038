"""Finds the namespaces and inline modules of a file that its definitions lie in."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator

from tree_sitter import Node

from coupdate.sources.parsing.languages.grammar import Nodes

_DEEPEST = 50  # nodes above a definition that are looked at
_SCOPED = ("qualified_identifier", "scope_resolution")


class Namespaces:
    def __init__(self, definitions: Collection[Node], nodes: Nodes) -> None:
        self._definitions, self._kinds = definitions, nodes.namespaces
        self._headings: list[Node] | None = None

    def of(self, definition: Node, name: Node) -> list[str]:
        """The names between the definition around it and its own, from the outermost."""
        around = [*self._around(definition)][::-1] if self._kinds else []
        parts = [*(one.child_by_field_name("name") for one in around), *_scopes(name)]
        texts = (re.sub(r"<.*", "", (part.text or b"").decode(errors="replace")) for part in parts if part)
        return [word for text in texts for word in re.findall(r"[\w$-]+", text)]

    def _around(self, node: Node) -> Iterator[Node]:
        start = node.start_byte
        for _ in range(_DEEPEST):
            if not (parent := node.parent):
                yield from self._heading(node, start)
                return
            if parent in self._definitions:
                return
            if (node := parent).type in self._kinds:
                yield node

    def _heading(self, root: Node, start: int) -> list[Node]:
        """PHP's `namespace A;` has no body, and holds what follows it. Rust's `mod a;` holds nothing."""
        if self._headings is None:
            statements = (one for one in root.children if one.type == "namespace_definition")
            self._headings = [one for one in statements if not one.child_by_field_name("body")]
        at = bisect_right(self._headings, start, key=lambda one: one.start_byte)
        return self._headings[at - 1 : at]


def _scopes(name: Node) -> list[Node | None]:
    """What is written before it, as in Ruby's `class A::B` and C++'s `void a::B::run()`."""
    found: list[Node | None] = []
    while (parent := name.parent) and parent.type in _SCOPED and len(found) < _DEEPEST:
        found.append(parent.child_by_field_name("scope"))
        name = parent
    return found[::-1]
