"""An import or a private definition that the change adds and nothing uses. The use is probably still to be written."""

import re
from collections.abc import Iterator, Sequence

from coupdate.ranking.broken import scopes
from coupdate.ranking.broken.edits import WORD, whole
from coupdate.ranking.broken.findings import AT_THE_EDIT, Cause, Finding
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing import shapes
from coupdate.sources.parsing.languages import is_package_file

# On the line or the one above: a tool calls it, or the author knows that it is unused.
_IS_EXCUSED = re.compile(r"^\s*(?:@|#\[|\[\w)|noqa|unused|dead_code|nolint|ignore|disable", re.IGNORECASE)
_MOST_ABOVE = 30  # lines; a doc comment may stand between an attribute and its routine
_CALLED_UNSEEN = ("main", "init", "serialVersionUID", "readObject", "writeObject", "readResolve", "writeReplace")


def unused_names(tree: Tree, names: Sequence[Sequence[Mention]]) -> Iterator[Finding]:
    alone = [some[0] for some in names if all(one.role != "use" and one.role != "label" for one in some)]
    alone = [one for one in alone if not (one.is_unsure or _is_excused(tree, one) or _is_in_words(one))]
    alone = [one for one in alone if (_is_for_itself(one) or _is_private(tree, one)) and not _is_renamed(tree, one)]
    imports, definitions = [one for one in alone if not one.defines], [one for one in alone if one.defines]
    tree.search(one.name for one in (*definitions, *imports) if one.defines or one.rules.used_unnamed)
    moved = {word for edit in tree.edits if definitions for word in WORD.findall("\n".join(edit.removed.values()))}
    for one in imports:
        if not _may_be_used_unnamed(tree, one):
            yield _finding(one, f"imports `{one.name}`, which nothing in this file uses yet")
    for one in definitions:
        if one.name not in moved and tree.hits(one.name).keys() == {one.path}:
            yield _finding(one, f"defines `{one.name}`, which nothing uses yet")


def _finding(one: Mention, reason: str) -> Finding:
    cause = Cause(one.path, one.line)
    return Finding(one.path, one.line, "likely", "unused_addition", one.name, reason, cause, AT_THE_EDIT, one.path)


def _is_excused(tree: Tree, one: Mention) -> bool:
    lines = tree.lines(one.path)[max(one.line - _MOST_ABOVE, 0) : one.line]
    lines = [line for line in lines if not line.lstrip().startswith("///")][-2:]
    return one.name in _CALLED_UNSEEN or any(map(_IS_EXCUSED.search, lines))


def _is_renamed(tree: Tree, one: Mention) -> bool:
    """Then the uses of the old name are found as broken."""
    blocks = [block for block in tree.edit_of[one.path].blocks if 0 <= one.line - block.new_start < len(block.new)]
    return any(one.name in block.replacements.values() for block in blocks)


def _is_in_words(one: Mention) -> bool:
    return any(other.role in ("string", "text") for other in one.source.mentions(one.name))


def _is_for_itself(one: Mention) -> bool:
    """Whether it is an import, and no other file could take the name from it."""
    rules, statement = one.rules, shapes.text_of(one.statement)
    if one.role != "import" or not rules.imports_bind or rules.imports_namespaces or rules.imports_from_values:
        return False
    if scopes.is_implied(one) or not scopes.binds(one) or one.source.language.embedded:
        return False
    if len(re.findall(whole(one.name), one.source.text)) > len(re.findall(whole(one.name), statement)):
        return False  # a string, a comment's link or a macro may be the use
    is_offered = (
        is_package_file(one.path)
        or f"{one.name} as {one.name}" in statement
        or (rules.passes_on and re.search(rules.passes_on, one.source.text))
        or (rules.offering_import and not rules.whole_import and re.match(rules.offering_import, statement))
    )
    return not (is_offered or (one.node and shapes.needs_no_definition(one.node)))


def _may_be_used_unnamed(tree: Tree, one: Mention) -> bool:
    """Importing a trait brings its methods. A name is surely no trait if some line treats it as a type."""
    if not (one.rules.used_unnamed and one.name[0].isupper()):
        return False
    tree.load(hits := tree.hits(one.name))
    lines = "\n".join(tree.line(path, line) for path, lines in hits.items() for line in lines)
    is_type = re.search(rf"{whole(one.name)}(::\w|<)", lines)
    return not is_type or bool(re.search(one.rules.used_unnamed.format(name=whole(one.name)), lines))


def _is_private(tree: Tree, one: Mention) -> bool:
    if one.role != "definition" or not one.rules.private or one.is_override or one.source.role != "source":
        return False
    if one.is_member and one.owner and one.owner.inherits and one.rules.inherits_unseen:
        return False  # a library's base may call it
    if one.is_member and one.owner and one.owner.node.type == "trait_item":
        return False  # it is as public as its trait
    head = tree.line(one.path, one.line).partition(one.name)[0].lstrip()
    return bool(re.search(one.rules.private, f"{head}\n{one.name}")) and not one.name.startswith("__")
