"""Tells when a name that seems undefined is no mistake: its author says so, or something out of sight supplies it."""

import re

from coupdate.ranking.broken import scopes
from coupdate.ranking.broken.edits import whole
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing import shapes

# Comments that silence a linter or a type checker for their own line, for the next one, and for the file.
_THIS_LINE = re.compile(
    r"(?:#|//|/\*)\s*(?:(?i:noqa|nolint)|(?:type|pyright|ty|pyrefly):\s*ignore|pylint:\s*disable|eslint-disable-line)\b"
)
_NEXT_LINE = re.compile(r"@ts-(?:ignore|expect-error)|eslint-disable-next-line|biome-ignore|disable-next=|noinspection")
_WHOLE_FILE = re.compile(
    r"(?m)^(?:# *(?:flake8|ruff): *noqa *(?:$|:.*F821)|// *@ts-nocheck|/\* *eslint-disable *(?:\*/|.*no-undef))"
)
_MAKES_MEMBERS = re.compile(r"\b(?:setattr|vars)\(self\b|\bself\.__dict__|\bObject\.assign\(this\b")
_REST_OF_FULL_NAME = r"(?:\.[a-z]\w*)*\.[A-Z][a-z]"


def is_silenced(tree: Tree, use: Mention) -> bool:
    above = tree.line(use.path, use.line - 1) if use.line > 1 else ""
    return bool(_THIS_LINE.search(tree.line(use.path, use.line)) or _NEXT_LINE.search(above))


def is_excused(tree: Tree, use: Mention) -> bool:
    is_outside = _is_supplied(use) or _is_package(tree, use) or _is_dependency(tree, use)
    return is_outside or is_silenced(tree, use) or _is_optional(use)


def _is_optional(use: Mention) -> bool:
    """Whether the code expects that the name may be missing."""
    assert use.node
    parent = use.node.parent or use.node
    is_probed = parent.type == "unary_expression" and shapes.text_of(parent.child(0)) == "typeof"
    return is_probed or scopes.may_be_unset(use) or shapes.needs_no_definition(use.node) or shapes.is_tested(use.node)


def _is_supplied(use: Mention) -> bool:
    rules, text = use.rules, use.source.text
    if use.qualifier is not None and use.qualifier not in rules.own_object:
        return False
    if use.name in rules.supplied.split() or _WHOLE_FILE.search(text):
        return True
    if use.qualifier is None:
        is_listed = re.search(rf"/\*\s*globals?\s[^*]*{whole(use.name)}", text)
        return bool(is_listed or (rules.makes_names and re.search(rules.makes_names, text)))
    # A mixin counts on the class that it joins.
    return bool(use.owner and ("Mixin" in use.owner.name or _MAKES_MEMBERS.search(shapes.text_of(use.owner.node))))


def _is_package(tree: Tree, use: Mention) -> bool:
    """Whether it starts a type's full name, as in `io.shop.Till`."""
    is_possible = use.rules.path_follows_package and use.name.islower()
    return is_possible and bool(re.search(whole(use.name) + _REST_OF_FULL_NAME, tree.line(use.path, use.line)))


def _is_dependency(tree: Tree, use: Mention) -> bool:
    """Whether it starts a path, and a manifest has it with hyphens, as Cargo's does for a crate."""
    if not ("_" in use.name and use.node and shapes.text_of(use.node.next_sibling) == "::"):
        return False
    return any(re.search(whole(use.name.replace("_", "-")), text) for text in tree.manifests(use.family))
