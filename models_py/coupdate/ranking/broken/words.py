"""Mentions of a removed definition in documents, settings, comments, strings and other languages."""

import re
from collections.abc import Iterator

from coupdate.ranking.broken.edits import is_distinctive, whole
from coupdate.ranking.broken.findings import Finding
from coupdate.ranking.broken.links import Target
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.modules import module_name
from coupdate.ranking.broken.removals import Removal
from coupdate.ranking.broken.roles import is_example
from coupdate.ranking.broken.scopes import is_out_of_reach, may_be_unset
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing import shapes
from coupdate.sources.parsing.languages import TEXT, any_of

# Markup whose target a documentation tool looks up, up to the name.
_REFERENCE = any_of(lambda language: language.markup.reference) + r"[\w.#~]*"
_ABOUT_THE_PAST = re.compile(
    r"(?i)\b(renamed?|removed?|deprecated?|formerly|previously|used to|no longer|replace[sd]|instead of|legacy|old)\b"
    r"|\.\. version(changed|added|removed)"
)


def in_words(tree: Tree, removal: Removal, in_code: list[Mention], target: Target) -> Iterator[Finding]:
    """`in_code` are the occurrences in the definition's own language."""
    old = removal.old
    is_module_name = old.rules.names_in_strings and not old.is_member
    is_gone = target.is_alone and is_distinctive(old.name) and not old.is_override
    if not (is_gone or is_module_name):
        return
    own = tree.in_family(tree.hits(old.name), old.family)
    others = tree.mentions(old.name, [path for path in tree.hits(old.name) if path not in own])
    is_gone = is_gone and not any(one.role == "local" for one in in_code) and not any(one.defines for one in others)
    home = old.owner.name if old.is_member and old.owner else module_name(old.path)
    dotted = re.compile(rf"(?:\w\.|[\"']){re.escape(home)}[.:]{whole(old.name)}")
    for one in in_code + others:
        role = one.source.role
        if one.role not in ("comment", "string", "text") or tree.is_added(one.path, one.line) or role == "vendored":
            continue
        if role == "doc" and one.source.language.name == TEXT:  # most often what a tool has made of the source
            continue
        line, around = tree.line(one.path, one.line), tree.lines(one.path)[max(0, one.line - 3) : one.line + 1]
        is_dotted = is_module_name and dotted.search(line)
        if (one.path == removal.path and _is_exported(one)) or (is_dotted and one.role != "comment" and role != "doc"):
            yield removal.finding(one, "broken", "still names")
        elif not (is_gone or is_dotted) or _ABOUT_THE_PAST.search("\n".join(around)):
            continue
        elif re.search(_REFERENCE + whole(old.name), line) and (removal.successor or ".. auto" in line):
            yield removal.finding(one, "broken", "still refers to", "removed_reference")
        elif _is_about(one, removal, home):
            yield removal.finding(one, "likely", "still mentions", "removed_mention")


def _is_exported(mention: Mention) -> bool:
    around = list(shapes.ancestors(mention.node))[:3] if mention.node and mention.role == "string" else []
    return any(shapes.text_of(node).startswith("__all__") for node in around if node.type != "module")


def _is_about(mention: Mention, removal: Removal, home: str) -> bool:
    """Other files seldom speak of a test's names, or of a member without its type."""
    old = removal.old
    if (mention.family == old.family and is_out_of_reach(mention, old)) or (old.is_member and not home):
        return False
    if mention.role == "string" and mention.statement:  # the name of an imported file
        return False
    if may_be_unset(old) and not removal.successor and mention.path != removal.path:
        return False  # each script has variables of its own
    is_known = not old.is_member or old.rules.headers or bool(removal.successor) or home in mention.source.text
    return mention.path == removal.path or (bool(is_known) and not is_example(old.path, old.source.role))
