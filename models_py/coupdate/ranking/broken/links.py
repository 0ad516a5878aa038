"""Decides whether a use of a name means one particular definition, rather than a namesake or a library's."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

from coupdate.ranking.answering.results import Level
from coupdate.ranking.broken.edits import is_distinctive, whole
from coupdate.ranking.broken.lineage import is_own_type, lineage
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.modules import Modules, module_name
from coupdate.ranking.broken.scopes import (
    binding,
    binds,
    home_of,
    imports_all,
    is_alias,
    is_built_in,
    is_out_of_reach,
    is_visible,
    opens_package,
    sees_members,
    shares_home,
)
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing import shapes


@dataclass
class Target:
    """A definition as it was before the change."""

    old: Mention
    path: str  # of its file now, or of the one that was deleted
    rivals: Sequence[Mention]  # the definitions of that name that it could be mistaken for
    is_ambiguous: bool = False  # there may be more rivals than those
    is_renamed: bool = False

    @property
    def is_alone(self) -> bool:
        return not (self.rivals or self.is_ambiguous)


class Links:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.before, self.after = Modules(tree, old=True), Modules(tree, old=False)
        self._lineage = cache(partial(lineage, tree))

    def level(self, use: Mention, target: Target) -> Level | None:
        """`broken` if the use surely means the target, `likely` if it probably does."""
        if (
            use.family != target.old.family
            or not use.node
            or not use.is_like(target.old)
            or is_out_of_reach(use, target.old)
            or self._is_standard(use)
        ):
            return None
        level = self._member(use, target) if target.old.is_member else self._top_level(use, target)
        if not level or shapes.needs_no_definition(use.node):
            return None
        is_misread = use.is_unsure and not use.nodes.binders and not target.is_renamed
        return "likely" if use.role == "label" or is_misread or shapes.is_tested(use.node) else level

    def origin(self, mention: Mention) -> str | None:
        """The file that an import takes the name from, under its path now; None if that is not in the repository."""
        for _, places in mention.imports:
            if mention.rules.imports_names:
                if not any(mention.name in place.target.split("/") for place in places):
                    continue
                places = [place for place in places if mention.name not in place.target.split("/")[-1:]]
            found = self.after.resolve(mention.path, places)
            earlier = self.before.resolve(self.tree.old_path(mention.path), places)
            if earlier and (not found or len(earlier.place.target) > len(found.place.target)):
                return earlier.path
            if found:
                return found.path
        return None

    def _is_standard(self, use: Mention) -> bool:
        """Whether its full name starts in the standard library, as `std::get` does."""
        if not (use.qualifier and use.rules.standard_modules):
            return False
        chain = rf"\b(?:global::)?(\w+(?:(?:\.|::)\w+)*)(?:\.|::){whole(use.name)}"
        paths = (re.split(r"\.|::", one) for one in re.findall(chain, self.tree.line(use.path, use.line)))
        return any(parts[0] in use.rules.standard_modules and parts[-1] == use.qualifier for parts in paths)

    def _top_level(self, use: Mention, target: Target) -> Level | None:
        if use.role == "import":
            if use.is_default:
                return None
            origin = self.origin(use)
            if not origin or origin in (target.path, target.old.path) or target.is_alone:
                return "broken" if origin else None
            if target.old.path not in self.before.offered_by(self.tree.old_path(origin)):
                return None
            offering = [origin, *self.after.offered_by(origin)]
            is_offered = any(binds(one) for path in offering for one in self.tree.source(path).mentions(use.name))
            return None if is_offered else "broken"
        if use.qualifier is not None:
            return self._qualified(use, target)
        if use.role == "label" or (use.node and use.node.type != "identifier" and use.names_field):
            return None
        if bound := _other_binding(use, target):
            return self._top_level(bound, target) if bound.role == "import" else None
        if is_built_in(use) or opens_package(use):
            return None
        if use.rules.scope == "file":
            if use.path == target.path:
                return "broken" if target.is_alone or not imports_all(use.source) else None
            is_global = imports_all(use.source) or use.rules.has_globals
            return _by_name(target) if is_global and target.is_alone else None
        if use.rules.scope == "package":
            is_global = use.rules.has_globals and target.old.kind != "type" and not home_of(target.old.source)[1]
            if not (shares_home(use, target.old) or is_global):
                return _by_name(target) if target.is_alone and imports_all(use.source) else None
            near = [one for one in target.rivals if is_global or shares_home(use, one)]
            if use.rules.has_hidden_receivers and not (target.is_alone or target.old.kind == "type"):
                return None
            is_field = use.node and use.names_field
            is_unclear = not target.is_alone and (is_field or imports_all(use.source))
            return None if is_unclear or any(sees_members(use) or not one.is_member for one in near) else "broken"
        if target.is_ambiguous or any(is_visible(one, use) for one in target.rivals):
            return None
        return "broken" if use.path == target.path else _by_name(target)

    def _qualified(self, use: Mention, target: Target) -> Level | None:
        """`module.name`, where the name is not a member of anything."""
        rules = use.rules
        if rules.module_joints is not None and use.joint not in rules.module_joints:
            return None
        if rules.qualifies_by_package and use.qualifier not in self.after.package_names(use.family):
            return None
        if rules.scope == "package" and not (rules.package_is_folder or rules.path_follows_package):
            return _in_package(use, target)
        if rules.scope != "file" and not rules.package_is_folder:
            return _by_name(target) if target.is_alone else None
        if use.qualifier in rules.own_modules:
            return "broken" if target.is_alone else None
        if rules.package_is_folder and any(not one.is_member and shares_home(one, target.old) for one in target.rivals):
            return None  # the package has it once for each platform or version
        homes = {module_name(path) for path in (target.path, target.old.path)}
        for module in use.source.mentions(use.qualifier) if use.qualifier else ():
            if module.role == "local" and module.scope in (None, use.scope):
                return None
            paths = self.modules_named(module)
            if module.role == "import" and binds(module) and not paths and self.origin(module) is None:
                return None  # a library's
            for path in paths:
                is_home = path in (target.path, target.old.path) or (
                    rules.package_is_folder and posixpath.dirname(path) == posixpath.dirname(target.old.path)
                )
                if is_home or (target.is_alone and not rules.package_is_folder):
                    return "broken"
        if target.is_alone and is_distinctive(use.name):
            return "broken" if use.qualifier in homes else None if self.tree.is_added(use.path, use.line) else "likely"
        return None

    def modules_named(self, mention: Mention) -> list[str]:
        """The files of the repository that an import, or Rust's `mod`, gives this name to."""
        if mention.role == "string":  # a package is named by the end of its path
            last_word = rf"[\"`].*{whole(mention.name)}(/v\d+)?[\"`]"
            if not mention.rules.package_is_folder or not re.fullmatch(last_word, shapes.text_of(mention.statement)):
                return []
        elif mention.rules.has_default_imports and not mention.is_default:
            return []
        found = []
        for path, places in mention.imports:
            if mention.rules.imports_names:
                is_renamed = is_alias(mention) and len(mention.imports) == 1
                if not (is_renamed or re.search(rf"{whole(mention.name)}(/\.)?( in .*)?$", path)):
                    continue
                places = [place for place in places if is_renamed or place.target.endswith(mention.name)]
            for modules, importer in ((self.after, mention.path), (self.before, self.tree.old_path(mention.path))):
                if resolved := modules.resolve(importer, places):
                    found.append(resolved.path)
                    break
        return found

    def _member(self, use: Mention, target: Target) -> Level | None:
        old, owner = target.old, target.old.owner
        assert old.node and use.node
        is_bare = use.qualifier is None and not use.names_field
        if is_bare and use.role != "label":
            bound = _other_binding(use, target)
            in_class = use.rules.bare_members == "outside routines" and not use.scope and use.owner
            if bound:
                return self._member(bound, target) if bound.role == "import" and bound.qualifier else None
            if not (
                sees_members(use) or in_class or (use.rules.bare_members == "capitalised" and use.name[:1].isupper())
            ):
                return None
        if old.is_override or _is_other_sort(use, old):
            return None
        is_own = use.qualifier is None or use.qualifier in use.rules.own_object
        if owner and owner.name and (_is_of_type(use, owner.name, is_bare) or (is_own and self._reaches(use, target))):
            inherits = owner.inherits or bool(is_own and use.owner and use.owner.inherits)  # the base may be new
            kin = self._lineage(owner.name, old.family) if inherits and not target.is_alone else frozenset([owner.name])
            may_be_unseen = target.is_ambiguous and kin != frozenset([owner.name])
            if may_be_unseen or any(_may_stand_in(rival, owner, kin, use) for rival in target.rivals):
                return None
            may_inherit = inherits and not target.is_renamed
            if may_inherit and (is_built_in(use) or not is_distinctive(use.spelling)):
                return None
            new_bases = {*use.bases} - {*old.bases} if may_inherit and use.has_owner_of(old) else set()
            is_unseen = use.rules.inherits_unseen or not all(
                is_own_type(self.tree, one, old.family) for one in new_bases
            )
            return "likely" if may_inherit and is_unseen else "broken"
        if not target.is_alone or is_built_in(use):
            return None
        if use.path != target.path and any(one.defines for one in use.namesakes(use.source)):  # a test's own
            return None
        if not is_distinctive(use.spelling):
            # A block may run in any object, and nothing else in the repository gives the name a meaning.
            is_unbound = is_bare and use.role == "use" and use.rules.has_hidden_receivers and target.is_renamed
            return ("broken" if use.path == target.path else "likely") if is_unbound else None
        if (
            (named := _type_named(use))
            and owner
            and owner.name not in (self._lineage(named, use.family) or [owner.name])
        ):
            return None
        made = re.match(r"new (\w+)\(", shapes.text_of(use.node.parent)) if use.qualifier == "" else None
        if made and not is_own_type(self.tree, made[1], use.family):  # a chain of calls on a library's object
            return None
        if use.name in use.rules.standard_members.split() and not named:
            return "likely" if target.is_renamed and owner and owner.name in use.source.text else None
        knows_type = use.path == target.path or bool(owner and owner.name and owner.name in use.source.text)
        is_loose = use.rules.is_untyped and not target.is_renamed and (not owner or owner.inherits)
        return "broken" if (knows_type or target.is_renamed or use.rules.headers) and not is_loose else "likely"

    def _reaches(self, use: Mention, target: Target) -> bool:
        """Whether the use lies in an heir of the type whose member is renamed, or in a type inside it."""
        owner, around = target.old.owner, use.owner
        if not (owner and target.is_alone and target.is_renamed and use.role == "use") or use.names_field:
            return False
        if use.path != target.path and any(one.defines for one in use.namesakes(use.source)):
            return False
        while around:
            if around.name and owner.name in (self._lineage(around.name, use.family) or ()):
                return True
            around = shapes.owner_of(around.node, use.nodes) if use.qualifier is None else None
        return False


def _in_package(use: Mention, target: Target) -> Level | None:
    """After the name of a package, or after a value for a routine that extends its type."""
    old = target.old
    if use.qualifier == posixpath.basename(home_of(old.source)[1]):
        return None if target.is_ambiguous or any(shares_home(old, one) for one in target.rivals) else "broken"
    is_imported = any(one.role == "import" for one in use.namesakes(use.source))
    if not (old.qualifier is not None and target.is_alone and (is_imported or shares_home(use, old))) or is_built_in(
        use
    ):
        return None
    return "broken" if is_distinctive(use.name) else "likely" if target.is_renamed else None


def _other_binding(use: Mention, target: Target) -> Mention | None:
    """The target's own overloads and prototypes are not among its rivals."""
    return binding(use, [one for one in use.source.givers(use.name) if not one.defines or one in target.rivals])


def _is_other_sort(use: Mention, member: Mention) -> bool:
    """Whether the code around a use shows that it means something else with the member's name."""
    assert use.node and use.node.parent and member.node
    holder = use.node.parent
    if holder.child(0) != use.node and holder.children[0].type == "predefined_type":  # as in `decimal.Round`
        return use.qualifier is not None
    if use.qualifier is None:  # a property is often named after its type
        return shapes.text_of(member.node.prev_sibling).rstrip("?") == member.name
    is_called = shapes.text_of(holder.next_sibling).startswith("(")
    return use.rules.fields_are_never_called and member.kind == "data" and use.joint == "." and is_called


def _by_name(target: Target) -> Level:
    return "broken" if is_distinctive(target.old.spelling) or target.is_renamed else "likely"


def _is_of_type(use: Mention, type_name: str, is_bare: bool) -> bool:
    """Whether the code says, nearby, that the thing before the dot is that type or one of its values."""
    if is_bare or use.qualifier in use.rules.own_object or (use.qualifier is None and use.marks[0]):
        return use.role != "label" and bool(use.owner and use.owner.name == type_name)
    namesakes = use.source.mentions(use.qualifier) if use.qualifier and use.scope else []
    values = [one for one in namesakes if one.role == "local" and one.scope == use.scope]
    if not (use.qualifier and values):  # a variable hides a type of its name
        return use.qualifier == type_name
    value, kind = whole(use.qualifier), whole(type_name)
    routine = shapes.text_of(use.scope)
    if re.search(rf"(\.|->){value}\s*(\.|->){whole(use.name)}", routine):
        return False
    declared = (
        rf"{kind}(<[^;()]*>)?[ *&$]+{value}"
        rf"|{value}(\s*:?=\s*|: | )[&*]?(new |mut )?{kind}(?!\.(?!new\b)|::(?!new\b)|\[)"
    )
    return len(values) == 1 and bool(re.search(declared, routine))


def _type_named(use: Mention) -> str | None:
    """The type that the thing before the dot is, or is declared with."""
    if not use.qualifier or use.qualifier in use.rules.own_object:
        return None
    if use.qualifier[0].isupper() and not use.qualifier.isupper() and use.rules.capitals_are_types:
        return use.qualifier
    declared = re.search(rf"\b([A-Z]\w+)(<[^;()]*>)? \$?{whole(use.qualifier)}\s*[=,):;]", shapes.text_of(use.scope))
    return declared[1] if declared and use.rules.type_comes_first else None


def _may_stand_in(rival: Mention, owner: shapes.Owner, kin: frozenset[str] | None, use: Mention) -> bool:
    """Whether a namesake could be what a member of this type now means. `kin` are the type and its bases."""
    if not (rival.is_member and rival.owner and rival.node):
        return use.qualifier is None or rival.is_unsure
    is_of_trait = use.rules.must_override and (rival.owner.node.type == "trait_item" or rival.is_override)
    is_imported = imports_all(use.source) and f"{rival.owner.name}.*" in use.source.text
    is_outer = use.qualifier is None and (rival.path == use.path or is_imported)
    # Without types, a method may count on what a subclass brings.
    is_below = use.rules.is_untyped and owner.name in rival.bases
    return kin is None or rival.owner.name in kin or is_of_trait or is_outer or is_below
