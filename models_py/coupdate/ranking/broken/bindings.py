"""Uses of a local name or an import that the change has removed."""

import re
from collections.abc import Iterator
from dataclasses import replace

from coupdate.ranking.answering.results import Level
from coupdate.ranking.broken import scopes
from coupdate.ranking.broken.edits import is_distinctive
from coupdate.ranking.broken.findings import Finding
from coupdate.ranking.broken.links import Links
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.modules import module_name
from coupdate.ranking.broken.namesakes import survey
from coupdate.ranking.broken.removals import Removal
from coupdate.ranking.broken.scopes import may_be_unset
from coupdate.sources.parsing import shapes
from coupdate.sources.parsing.includes import Place
from coupdate.sources.parsing.languages import is_package_file


def removed_binding(links: Links, removal: Removal) -> Iterator[Finding]:
    old = removal.old
    is_import = old.role == "import"
    statement = shapes.text_of(old.statement)
    if old.name == "_" or (is_import and old.name == "default" and old.rules.has_default_imports):
        return
    if not (old.is_unsure or scopes.is_implied(old) or (is_import and not old.rules.imports_bind)):
        uses = _unbound_uses(links, removal)
        if uses and not _comes_from_outside(links, removal, uses[0]):
            yield from (removal.use(use, _level(removal, use)) for use in uses)
    is_offered = old.rules.offering_import and re.match(old.rules.offering_import, statement)
    if is_import and is_offered and not old.scope:
        yield from _importers(links, removal)


def _unbound_uses(links: Links, removal: Removal) -> list[Mention]:
    """The bare uses, in the routine or file that had the binding, to which the file now gives no meaning."""
    old, source = removal.old, links.tree.source(removal.path)
    if old.scope:
        first, last = (
            old.source.parts.file_line(old.offset + point[0] + 1)
            for point in (old.scope.start_point, old.scope.end_point)
        )
        near = source.between(old.name, removal.edit.new_line(first), removal.edit.new_line(last))
    else:
        near = source.mentions(old.name)
    near = [one for one in near if one.is_like(old)]
    is_misread = old.scope and any(one.scope is None or one.scope.has_error for one in near) and not removal.successor
    if is_misread or any(one.is_unsure and (one.role != "use" or _is_bound_by_macro(one, removal)) for one in near):
        return []
    uses = [one for one in near if one.role == "use" and one.qualifier is None and _may_mean(one, old)]
    return [one for one in uses if not (scopes.binding(one, among=near) or scopes.binding(one))]


def _is_bound_by_macro(use: Mention, removal: Removal) -> bool:
    """Whether a macro that is given the name first now stands where the binding stood."""
    tokens = use.node and use.node.parent
    if not (tokens and tokens.type == "token_tree" and tokens.named_children[0] == use.node):
        return False
    return use.line in removal.edit.added and abs(use.line - removal.edit.new_line(removal.old.line)) <= 2


def _may_mean(use: Mention, old: Mention) -> bool:
    """Fields, types, macros and modules have names of their own, apart from those of values."""
    assert use.node and old.node
    if use.names_field or (use.is_unsure and not use.rules.macros_hold_code and not is_distinctive(use.name)):
        return False
    following = use.node.next_sibling.type if use.node.next_sibling else ""
    is_method = (
        use.rules.methods_are_apart and use.node.parent and use.node.parent.child_by_field_name("name") == use.node
    )
    # A call may mean an inherited method of that name.
    is_method = is_method or (use.rules.has_hidden_receivers and shapes.text_of(use.node.next_sibling).startswith("("))
    is_same_sort = (use.node.type == "type_identifier") == (old.node.type == "type_identifier")
    return old.role == "import" or (is_same_sort and following not in ("!", "::") and not is_method)


def _comes_from_outside(links: Links, removal: Removal, use: Mention) -> bool:
    is_import, takes_all = removal.old.role == "import", scopes.imports_all(use.source)
    if is_import and takes_all and not removal.successor:
        return True
    if scopes.opens_package(use):
        return True
    if use.rules.scope == "file" and not takes_all:
        return False
    beside = Place("package", 0, f"{scopes.home_of(use.source)[1]}/{use.name}", False)
    if is_import and use.rules.scope == "package" and links.after.resolve(use.path, [beside]):
        return True
    mentions, target = survey(links, removal.old, removal.path)
    if use.rules.package_is_folder:
        return any(not one.is_member and scopes.shares_home(use, one) for one in target.rivals)
    if use.rules.scope == "package" and is_import and not takes_all:
        return any(
            (one.is_member and scopes.sees_members(use)) or scopes.shares_home(use, one) for one in target.rivals
        )
    is_imported = use.rules.macros_hold_code and any(one.role == "import" for one in mentions)
    return is_imported or any(scopes.sees_members(use) or not one.is_member for one in target.rivals)


def _level(removal: Removal, use: Mention) -> Level:
    may_inherit = use.rules.has_hidden_receivers or (scopes.sees_members(use) and use.owner and use.owner.inherits)
    may_inherit = may_inherit and (removal.old.role != "import" or use.rules.imports_from_values)
    may_be_global = (use.rules.has_globals and use.rules.is_untyped and not is_distinctive(use.name)) or may_be_unset(
        use
    )
    return "likely" if (may_inherit or may_be_global or use.is_unsure) and not removal.successor else "broken"


def _importers(links: Links, removal: Removal) -> Iterator[Finding]:
    """Other files may have taken the name from the file that imported it."""
    old, source = removal.old, links.tree.source(removal.path)
    if scopes.imports_all(source) or any(map(scopes.binds, source.mentions(old.name))):
        return
    origin = links.origin(old)
    is_submodule = origin and (module_name(origin) == old.name or _has_module(links, removal))
    if is_submodule or not (origin or is_package_file(removal.path)):
        return
    mentions, target = survey(links, old, removal.path, is_common=True)
    target = replace(target, is_ambiguous=True)
    for use in mentions:
        if (use.role == "import" or (use.role == "use" and use.qualifier)) and links.level(use, target) == "broken":
            yield removal.use(use, "broken")


def _has_module(links: Links, removal: Removal) -> bool:
    """A package offers its modules without importing them."""
    return is_package_file(removal.path) and bool(
        links.after.resolve(removal.path, [Place("folder", 0, removal.old.name, False)])
    )
