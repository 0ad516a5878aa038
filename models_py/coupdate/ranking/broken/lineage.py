"""The types that a type inherits from, as far as the repository defines them."""

import re
from collections.abc import Iterator

from coupdate.ranking.broken.edits import whole
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing import shapes
from coupdate.sources.parsing.outline import definition_of

_MOST_TYPES = 20


def lineage(tree: Tree, name: str, family: str) -> frozenset[str] | None:
    """The type's own name and those of its bases, near and far. None if there are too many to follow."""
    found, waiting = {name}, [name]
    while waiting:
        bases = _bases(tree, waiting.pop(), family) - found
        found |= bases
        waiting += bases
        if len(found) > _MOST_TYPES:
            return None
    return frozenset(found)


def is_own_type(tree: Tree, name: str, family: str) -> bool:
    return any(_heads(tree, name, family))


def _bases(tree: Tree, name: str, family: str) -> set[str]:
    return {
        base
        for one in _heads(tree, name, family)
        if one.node
        for base in shapes.bases_of(definition_of(one.node, one.nodes), one.nodes)
    }


def _heads(tree: Tree, name: str, family: str) -> Iterator[Mention]:
    hits = {path: tree.hits(name)[path] for path in tree.in_family(tree.hits(name), family)}
    tree.load(hits)
    for path, lines in hits.items():
        head = (
            rf"(?i:\b(?:{tree.language(path).lines.type_words})\s+)(?:\w+(?: |::|\.))*{whole(name)}|{name} +(struct|=)"
        )
        for line in (line for line in lines if re.search(head, tree.line(path, line))):
            yield from (one for one in tree.source(path).on_line(name, line) if one.defines or one.nodes.types_are_open)
