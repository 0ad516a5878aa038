"""Code that still relies on a definition that the change has removed, renamed or moved."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from coupdate.ranking.broken import scopes
from coupdate.ranking.broken.edits import whole
from coupdate.ranking.broken.findings import Finding
from coupdate.ranking.broken.links import Links, Target
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.modules import module_name
from coupdate.ranking.broken.namesakes import promises, survey
from coupdate.ranking.broken.removals import Removal
from coupdate.ranking.broken.words import in_words
from coupdate.sources.parsing import shapes
from coupdate.sources.parsing.outline import definition_of

_LIBRARY = re.compile(r"#\s*include\s*<(.+?)>")
_INCLUDE_GUARD = re.compile(r"#\s*if(?:ndef | +!\s*defined[ (]*)(\w+).*\s+#\s*define +\1(?: +1)?\s*(?:\n|/[/*])")


def removed_definition(links: Links, removal: Removal) -> Iterator[Finding]:
    tree, old = links.tree, removal.old
    if _is_misread(removal) or _is_polyfill(removal) or scopes.is_special(old) or not tree.hits(old.name):
        return
    if _goes_with_type(links, removal):
        return
    added, copies = set(), []
    for one in tree.added_mentions(old.name):  # a mass edit has thousands, and the first often decides
        if one.is_like(old) or one.role == "text":
            is_copy = one.role in ("definition", old.role) and one.family == old.family
            if (is_copy and _is_found_as_before(one, old)) or _may_define(one):
                return
            added.add(one)
            copies += [one] * is_copy
    is_moved = bool(copies) or removal.has_left_package
    mentions, target = survey(links, old, removal.path, is_common=is_moved, is_renamed=bool(removal.successor))
    stubs = [one for one in target.rivals if _announces(one, removal) and one not in added]
    rivals = [one for one in target.rivals if one not in stubs]
    target = replace(target, rivals=rivals, is_renamed=bool(removal.successor))
    if rivals and old.role == "declaration" and old.rules.headers:
        return
    if not target.is_alone and old.rules.scope == "file" and scopes.imports_all(tree.source(removal.path)):
        return

    if servers := _servers(links, removal, added):
        unserved = [one for one in mentions if _bypasses(links, one, removal, servers)]
        yield from _uses(links, removal, unserved, target, is_moved)
        return

    uses = list(_uses(links, removal, mentions, target, is_moved))
    yield from uses
    for stub in [] if rivals else stubs:  # C lets a prototype stand alone
        yield removal.finding(stub, "broken" if uses or not stub.rules.headers else "likely", "still declares")
    overrides = [one for one in rivals if old.owner and scopes.overrides(one, old.owner.name) and one not in added]
    if old.rules.overrides_are_unmarked and old.role != "declaration":
        overrides = [one for one in overrides if one.is_override]
    has_twin = any(one.has_owner_of(old) for one in rivals)  # another base of that name still has the method
    if (old.rules.must_override or removal.successor) and not has_twin:
        yield from (removal.finding(one, "broken", "still overrides") for one in overrides)
    if removal.successor and not is_moved:
        for base in promises(old, rivals):
            if not any(one.defines for one in base.source.mentions(removal.successor)):
                yield removal.finding(base, "broken", "still declares")
    if not is_moved or (old.rules.names_in_strings and not old.is_member):
        yield from in_words(tree, removal, mentions, target)


def _uses(links: Links, removal: Removal, mentions: list[Mention], target: Target, is_moved: bool) -> Iterator[Finding]:
    may_remain = cache(lambda: not removal.successor and _may_remain(links, removal))
    for use in mentions:
        if use.role in ("use", "import", "label") and (level := links.level(use, target)):
            bound = scopes.binding(use) if is_moved and use.role != "import" and use.qualifier is None else None
            if not (bound and bound.role == "import"):  # after a move, the import is all that must change
                yield removal.use(use, "likely" if may_remain() else level)


def _may_remain(links: Links, removal: Removal) -> bool:
    old = removal.old
    is_kept = scopes.may_be_unset(old) or _may_be_reopened(old) or _is_fallback(removal)
    return is_kept or _gives_way_to_library(links, removal)


def _servers(links: Links, removal: Removal, added: set[Mention]) -> set[str]:
    """The modules that now hand the name out on request, as one does for a deprecated alias."""
    spelling = {one.path for one in added if one.role == "string" and one.source.role != "test"}
    if removal.old.is_member or not spelling:
        return set()
    return {path for path in {*spelling, removal.path} if scopes.serves_names(links.tree.source(path))}


def _bypasses(links: Links, use: Mention, removal: Removal, servers: set[str]) -> bool:
    """Whether it looks for the name in its old module, without asking one that serves it."""
    if use.qualifier is not None and use.role != "import":
        return removal.path not in servers and use.qualifier == module_name(removal.path)
    imported = use if use.role == "import" else scopes.binding(use)
    if not imported:
        return use.path == removal.path
    return removal.path not in servers and links.origin(imported) == removal.path


def _is_polyfill(removal: Removal) -> bool:
    old = removal.old
    if removal.successor or not old.rules.polyfill:
        return False
    return bool(
        re.search(old.rules.polyfill, "\n".join(f"\n{old.source.text}".split("\n")[old.line - 1 : old.line + 1]))
    )


def _goes_with_type(links: Links, removal: Removal) -> bool:
    """No value has a type that nothing names any more, so a field of that name is another type's."""
    old, owner = removal.old, removal.old.owner
    if not (old.is_member and old.rules.headers and owner and owner.name) or removal.successor:
        return False
    head = old.offset + owner.node.start_point[0] + 1
    is_renamed = any(removal.edit.successor(owner.name, at) for at in (head, old.offset + owner.node.end_point[0] + 1))
    return not (is_renamed or links.tree.hits(owner.name))


def _is_fallback(removal: Removal) -> bool:
    """Whether it goes with an `#if` whose `#else` lacks it. Other platforms did without it, so a system may have it."""
    old = removal.old
    around = shapes.ancestors(old.node) if old.node and old.rules.headers else ()
    choice = next((one for one in around if one.type.startswith(("preproc_if", "preproc_el"))), None)
    if not choice or choice.type.startswith("preproc_el"):
        return False
    otherwise = re.sub(r"#\s*include.*", "", shapes.text_of(choice.child_by_field_name("alternative")))
    if re.search(whole(old.name), otherwise):
        return False
    is_removed = old.offset + choice.start_point[0] + 1 in removal.edit.removed
    return is_removed and not _INCLUDE_GUARD.match(shapes.text_of(choice))


def _gives_way_to_library(links: Links, removal: Removal) -> bool:
    """Whether the change takes its type, or a header that may have it, from outside the repository."""
    tree, old = links.tree, removal.old
    if old.is_member:
        taken = tree.added_mentions(old.owner.name) if old.owner and old.owner.name else ()
        return any(one.role == "import" and scopes.binds(one) and links.origin(one) is None for one in taken)
    if not old.rules.headers:
        return False
    edits = [removal.edit] if removal.edit.path else tree.edits  # a deleted header is replaced where it was included
    names = {name for edit in edits for name in _included(edit.added) - _included(edit.removed)}
    return any(not any(f"/{path}".endswith(f"/{name}") for path in tree.files) for name in names)


def _included(lines: Mapping[int, str]) -> set[str]:
    return {*_LIBRARY.findall("\n".join(lines.values()))}


def _is_misread(removal: Removal) -> bool:
    """After a macro, as in `API RESULT CALL name()`, the parser takes a type for the name."""
    old = removal.old
    if old.rules.headers and old.joint in (".", "->"):  # an `#if` in a routine can make a use look like a field
        return True
    if removal.successor:
        return False
    line = removal.edit.removed.get(old.line, "") if old.rules.headers and old.kind == "data" else ""
    is_type = re.match(rf"[\w\s]*{whole(old.name)} +\w+ +\w+\(", line)
    return bool(is_type) or (old.is_unsure and not old.rules.macros_hold_code)


def _may_be_reopened(old: Mention) -> bool:
    """A type's own file is named after it, or else it names its base."""
    if not (old.rules.reopens_types and old.kind == "type" and old.node):
        return False
    is_named = old.name.lower() == module_name(old.path).replace("_", "").lower()
    return not (is_named or any(one.type in old.nodes.bases for one in definition_of(old.node, old.nodes).children))


def _is_found_as_before(new: Mention, old: Mention) -> bool:
    """Whether a definition has moved to a file where its users find it without a change."""
    if old.rules.scope == "program" and not (
        old.is_member and (old.kind == "routine" or old.rules.has_hidden_receivers)
    ):
        return new.is_member == old.is_member
    if old.is_member:
        return new.has_owner_of(old)
    is_packaged = old.rules.scope == "package" and not new.is_member
    return is_packaged and scopes.home_of(new.source) == scopes.home_of(old.source)


def _announces(one: Mention, removal: Removal) -> bool:
    """Whether it is only a prototype or an overload of the definition that was removed."""
    if one.role != "declaration" or removal.old.role != "definition":
        return False
    return one.has_owner_of(removal.old) and (one.rules.has_prototypes or one.path == removal.path)


def _may_define(added: Mention) -> bool:
    """A macro or a generator's input that the change gives the name to may be what now defines it."""
    if added.role == "text":
        return added.source.role not in ("doc", "test")
    if added.role == "string" and added.rules.defining_string:
        return shapes.text_of(added.node).startswith(added.rules.defining_string)
    is_argument = added.rules.macros_hold_code and (added.role == "use" and added.scope is not None)
    return added.role in ("use", "label") and added.is_unsure and not is_argument
