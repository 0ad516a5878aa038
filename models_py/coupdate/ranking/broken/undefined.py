"""A name that the change has replaced where it is used, but not where it is defined."""

from collections.abc import Iterator

from coupdate.ranking.answering.results import Level
from coupdate.ranking.broken.edits import are_alike, is_distinctive
from coupdate.ranking.broken.findings import Cause, Finding
from coupdate.ranking.broken.links import Links, Target
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.scopes import is_alias, may_be_unset
from coupdate.ranking.broken.stakes import Stakes

_MOST_FILES = 12


def undefined_names(links: Links, stakes: Stakes) -> Iterator[Finding]:
    tree = links.tree
    for name, (successor, edit, at) in stakes.renamed.items():
        # A project's own `my_strlcpy` may give way to a library's `strlcpy`.
        if not (is_distinctive(successor) and are_alike(name, successor)) or name.endswith(successor):
            continue
        hits = tree.hits(successor)
        is_new = all(tree.is_added(path, line) for path, lines in hits.items() for line in lines)
        if not (is_new and 0 < len(tree.hits(name)) <= _MOST_FILES and edit.old_path):
            continue
        uses = [one for one in tree.mentions(successor) if one.role not in ("comment", "string")]
        if not uses or not all(_needs_definition(links, one) for one in uses):
            continue
        defined = [one for one in tree.mentions(name) if one.defines]
        was = tree.source(edit.old_path, old=True).on_line(name, at)
        if (
            len({one.owner and one.owner.name for one in defined}) != 1
            or not was
            or was[0].qualifier != uses[0].qualifier
        ):
            continue
        definition = min(defined, key=lambda one: one.role != "definition")
        if links.level(was[0], Target(definition, definition.path, [], is_renamed=True)) == "broken":
            may_inherit = definition.is_member and definition.owner and definition.owner.inherits
            reason = f"still defines `{name}`, but this change now uses `{successor}`, which nothing defines"
            level: Level = "likely" if may_inherit and not definition.rules.package_is_folder else "broken"
            for one in defined:
                yield Finding(one.path, one.line, level, "undefined_name", name, reason, Cause.of(edit, at))


def _needs_definition(links: Links, mention: Mention) -> bool:
    """Whether the repository itself must define the name, rather than this line, a macro or a library."""
    if mention.role == "import":
        return links.origin(mention) is not None and not is_alias(mention)
    return (
        mention.role == "use"
        and not may_be_unset(mention)
        and (not mention.is_unsure or mention.rules.macros_hold_code)
    )
