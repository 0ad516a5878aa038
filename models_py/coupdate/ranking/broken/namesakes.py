"""Gathers the occurrences of a name that may bear on one definition, parsing no more files than it must."""

from collections.abc import Sequence

from coupdate.ranking.broken.edits import is_distinctive
from coupdate.ranking.broken.links import Links, Target
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.modules import module_name
from coupdate.ranking.broken.scopes import is_alias, may_be_unset

_MOST_FILES = 300
_MOST_FOR_PLAIN_WORD = 12  # a word such as `get` is everywhere, and nearly always means something else
_MOST_FOR_RENAME = 60


def survey(
    links: Links, old: Mention, path: str, *, is_common: bool = False, is_renamed: bool = False
) -> tuple[list[Mention], Target]:
    """The occurrences in the definition's language, and a target whose rivals are all the definitions among them."""
    tree = links.tree
    paths = tree.in_family(tree.hits(old.name), old.family)
    if mark := old.marks[1].rstrip("="):
        tree.load(paths)
        paths = [one for one in paths if old.name + mark in tree.text(one)]
    most = _MOST_FILES if is_distinctive(old.spelling) and not is_common else _MOST_FOR_PLAIN_WORD
    if is_renamed and old.rules.has_hidden_receivers:  # there, little but its rarity ties a use to a definition
        most = max(most, _MOST_FOR_RENAME)
    is_ambiguous = len(paths) > most
    if is_ambiguous:
        tree.load(paths)
        home = old.owner.name if old.is_member and old.owner else module_name(old.path)
        folder = path.rpartition("/")[0]
        near = [one for one in paths if one == path or any(home in line for line in tree.lines(one))]
        if old.rules.package_is_folder:  # the whole package decides what a name means
            near = list(dict.fromkeys([*near, *(one for one in paths if one.rpartition("/")[0] == folder)]))
        near.sort(key=lambda one: (one != path, one not in tree.edit_of, one.rpartition("/")[0] != folder))
        paths = near[: 3 * most]
    found = tree.mentions(old.name, paths)
    mentions = [one for one in found if one.is_like(old) or one.role in ("text", "comment")]
    is_test = old.source.role == "test"
    rivals = [
        one
        for one in (found if old.is_member and may_be_unset(old) else mentions)  # an accessor may set it
        if one.defines
        and (is_test or one.path in tree.edit_of or one.source.role != "test" or old.rules.package_is_folder)
    ]
    is_ambiguous = is_ambiguous or any(
        one.role == "text" or (one.role == "import" and one.rules.imports_bind and _is_foreign(links, one))
        for one in mentions
    )
    if old.kind == "routine" and old.rules.has_hidden_receivers and not (old.owner and old.owner.name == old.name):
        # A library's type may have the name too.
        types = [one for one in mentions if one.role == "use" and one.node and one.node.type == "type_identifier"]
        mentions, is_ambiguous = [one for one in mentions if one not in types], is_ambiguous or bool(types)
    if old.is_member and old.rules.is_untyped:  # any assignment may make the member
        is_ambiguous = is_ambiguous or any(
            one.role == "label" and one.source.role != "test" for one in mentions if one.joint
        )
    return mentions, Target(old, path, rivals, is_ambiguous)


def promises(method: Mention, rivals: Sequence[Mention]) -> list[Mention]:
    """The declarations in its type's interfaces that a method fulfils without saying so, if no base could do that."""
    if not (method.rules.overrides_are_unmarked and method.role == "definition" and method.kind == "routine"):
        return []
    if any(one.role == "definition" and one.owner and _may_be_base(one, method) for one in rivals):
        return []
    return [one for one in rivals if one.role == "declaration" and one.owner and one.owner.name in method.bases]


def _may_be_base(rival: Mention, method: Mention) -> bool:
    return rival.has_owner_of(method) or bool(rival.owner and rival.owner.name in method.bases)


def _is_foreign(links: Links, mention: Mention) -> bool:
    """Whether a library has the name too, or an import gives it to something else."""
    return is_alias(mention) or links.origin(mention) is None
