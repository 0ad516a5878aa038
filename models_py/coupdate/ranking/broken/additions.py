"""The names that only a change's added lines have in a file. Something may have to define, import or use them."""

import re
from collections.abc import Iterator
from itertools import islice

from coupdate.ranking.broken.edits import WORD, FileEdit
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.tree import Tree

_MOST_LINES = 600  # that one file adds
_MOST_NAMES = 400
_KEYWORDS = ("null_literal", "boolean_literal", "void_type", "boolean_type", "primitive_type")
_CODE_ROLES = ("source", "header", "test")


def new_names(tree: Tree) -> list[list[Mention]]:
    """For each file and name, its occurrences in code."""
    words = ((edit.path or "", word) for edit in tree.edits for word in _new_words(tree, edit))
    found = (_in_code(tree.source(path).mentions(word)) for path, word in islice(words, _MOST_NAMES))
    return [some for some in found if some and all(map(_is_clear, some))]


def _in_code(mentions: list[Mention]) -> list[Mention]:
    return [one for one in mentions if one.role not in ("comment", "string", "text")]


def _new_words(tree: Tree, edit: FileEdit) -> Iterator[str]:
    if not (edit.path and 0 < len(edit.added) <= _MOST_LINES and tree.role_of(edit.path) in _CODE_ROLES):
        return
    language = tree.language(edit.path)
    if not language.is_source or language.ignores_case:
        return
    is_comment = re.compile(language.lines.comment).match
    code = "\n".join(line for line in edit.added.values() if not is_comment(line))
    if words := dict.fromkeys(WORD.findall(re.sub(language.lines.not_names, "", code))):
        before = (line for line in edit.undone(tree.lines(edit.path)) if not is_comment(line))
        known = {*WORD.findall("\n".join(before))}
        yield from (word for word in words if len(word) > 1 and word not in known)


def _is_clear(mention: Mention) -> bool:
    """A keyword is no name, and in broken syntax the parser only guesses."""
    node = mention.node
    if not (node and node.is_named) or node.type in (mention.name, *_KEYWORDS):
        return False
    return not (node.parent or node).has_error
