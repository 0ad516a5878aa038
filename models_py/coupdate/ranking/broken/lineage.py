"""The types that a type inherits from, as far as the repository defines them."""

import re

from coupdate.ranking.broken.edits import whole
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


def _bases(tree: Tree, name: str, family: str) -> set[str]:
    hits = {path: tree.hits(name)[path] for path in tree.in_family(tree.hits(name), family)}
    tree.load(hits)
    bases: set[str] = set()
    for path, lines in hits.items():
        head = (
            rf"(?i:\b(?:{tree.language(path).lines.type_words})\s+)(?:\w+(?: |::|\.))*{whole(name)}|{name} +(struct|=)"
        )
        for line in (line for line in lines if re.search(head, tree.line(path, line))):
            for one in tree.source(path).on_line(name, line):
                if one.node and (one.defines or one.nodes.types_are_open):
                    bases.update(shapes.bases_of(definition_of(one.node, one.nodes), one.nodes))
    return bases
