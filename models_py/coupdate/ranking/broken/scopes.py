"""Which names a line can see, by the rules of its language."""

import posixpath
import re
from collections.abc import Iterable

from coupdate.ranking.broken.edits import whole
from coupdate.ranking.broken.mentions import Mention, Source
from coupdate.sources.parsing import shapes


def binding(use: Mention, among: Iterable[Mention] | None = None) -> Mention | None:
    """What gives a bare name its meaning within its own file."""
    found = [
        one
        for one in (use.source.givers(use.name) if among is None else among)
        if (one.scope is None or (one.scope == use.scope and one.offset == use.offset)) and binds(one)
        if one.is_like(use) and not (one.role == "local" and _is_called_apart(use))
    ]
    return min(found, key=lambda one: (one.scope is None, one.role == "import"), default=None)


def _is_called_apart(use: Mention) -> bool:
    """In `let size = size(of: a)`, the call does not mean the variable."""
    following = use.node.next_sibling if use.node and use.rules.has_hidden_receivers else None
    return use.rules.is_untyped and shapes.text_of(following).startswith("(")


def sees_members(use: Mention) -> bool:
    """Whether a bare name may be a member of the type around it."""
    return use.rules.bare_members == "all"


def binds(mention: Mention) -> bool:
    """Whether it makes the bare name mean something in its file."""
    if mention.role != "import":
        return mention.role == "local" or (mention.defines and not mention.is_member)
    statement = shapes.text_of(mention.statement)
    if mention.rules.whole_import and statement.startswith(mention.rules.whole_import):
        return bool(re.search(rf"(import|,|as)\s+{whole(mention.name)}(?![\w.]*\s+as\b)", statement))
    last = rf"{whole(mention.name)}\s*(?:[,;)}}#]|=(?!>)|//|$|from\b|::\{{[^}}]*\bself\b(?! as )|[\"`])"
    return bool(re.search(last, statement, re.MULTILINE))


def names_package(use: Mention) -> bool:
    """Where a package goes by the end of its path, the import is a string."""
    return use.rules.package_is_folder and any(
        one.role == "string" and one.statement for one in use.source.mentions(use.name)
    )


def opens_package(use: Mention) -> bool:
    """Whether it is an imported package before a dot, and so no longer a name of the project that was the same."""
    return bool(use.node and shapes.text_of(use.node.next_sibling) == "." and names_package(use))


def is_alias(mention: Mention) -> bool:
    """Whether an import gives this name to something that has another."""
    renamed = re.search(rf"(\S+)\s+(?:as|=>)\s+{whole(mention.name)}", shapes.text_of(mention.statement))
    return bool(renamed and renamed[1].lstrip("({") != mention.name)


def overrides(method: Mention, base: str) -> bool:
    """Whether a method says that it overrides one, in a type that names this base."""
    is_marked = method.is_override or method.rules.overrides_are_unmarked
    if not (base and method.kind == "routine" and method.owner and is_marked):
        return False
    holder = method.owner.node
    if holder.type == "impl_item":
        return bool(re.match(rf"(\w+::)*{whole(base)}", shapes.text_of(holder.child_by_field_name("trait"))))
    head = shapes.text_of(holder.parent if holder.type == "class_body" else holder).partition("{")[0]
    return method.owner.name != base and bool(re.search(rf"(?<!<){whole(base)}", head))


def imports_all(source: Source) -> bool:
    pattern = source.language.rules.imports_all
    return bool(pattern and re.search(pattern, source.text))


def serves_names(source: Source) -> bool:
    pattern = source.language.rules.serves_names
    return bool(pattern and re.search(pattern, source.text))


def is_special(method: Mention) -> bool:
    pattern = method.rules.special_method
    return bool(pattern and method.is_member and method.kind == "routine" and re.fullmatch(pattern, method.name))


def may_be_unset(mention: Mention) -> bool:
    return bool(mention.rules.may_be_unset and re.match(mention.rules.may_be_unset, mention.spelling))


def is_built_in(mention: Mention) -> bool:
    return mention.name in mention.rules.built_in.split()


def is_implied(imported: Mention) -> bool:
    """Whether the language would do without this import."""
    pattern = imported.rules.implied_import.replace("{name}", re.escape(imported.name))
    return is_built_in(imported) or bool(pattern and re.match(pattern, shapes.text_of(imported.statement)))


def home_of(source: Source) -> tuple[str, str]:
    """The folder, where that matters, and the package. Files of one home see each other's names."""
    rules = source.language.rules
    declared = re.findall(rf"(?m)^{rules.package_line}", source.text) if rules.package_line else []
    package = "/".join(declared if rules.nests_packages else declared[:1]).replace(".", "/").replace("\\", "/")
    return posixpath.dirname(source.path) if rules.package_is_folder else "", package


def shares_home(use: Mention, definition: Mention) -> bool:
    own, other = home_of(use.source), home_of(definition.source)
    return own == other or (use.rules.nests_packages and own[1].startswith(f"{other[1]}/") and _is_chained(use.source))


def _is_chained(source: Source) -> bool:
    return len(re.findall(rf"(?m)^{source.language.rules.package_line}", source.text)) > 1


def _is_private(definition: Mention) -> bool:
    """A static name or a macro outside a header, which no other file sees."""
    if not definition.rules.headers or definition.path.lower().endswith(definition.rules.headers):
        return False
    top = [definition.node, *shapes.ancestors(definition.node)] if definition.node else []
    declared = next((one for one in top if one and one.type in ("function_definition", "declaration")), None)
    return not declared or bool(re.match(r"[^({=]*\bstatic\b", shapes.text_of(declared)))


def _is_private_member(definition: Mention) -> bool:
    if not definition.defines or definition.rules.default_access == "unknown":
        return False
    line = definition.source.text.split("\n", definition.line)[definition.line - 1]
    modifiers = {*line.partition(definition.name)[0].split()}
    if definition.rules.default_access == "open":
        return bool(modifiers & {"private", "fileprivate"})
    if not (definition.is_member and definition.owner):
        return False
    is_closed = definition.owner.node.type == "class_declaration" and " partial " not in definition.source.text
    return is_closed and not modifiers & {"public", "internal", "protected"}


def is_visible(definition: Mention, use: Mention) -> bool:
    if definition.is_member and definition.rules.lacks_classes:
        return False
    return definition.path == use.path or not _is_private(definition) or _is_included(definition, use)


def _is_included(definition: Mention, use: Mention) -> bool:
    """Tests and single-file builds include one C file in another."""
    return any(f'{posixpath.basename(a.path)}"' in b.source.text for a, b in ((definition, use), (use, definition)))


def _only_types(definition: Mention, use: Mention) -> bool:
    """Code whose types are not checked runs without the files that only declare them."""
    return definition.path.endswith(definition.rules.type_files) and not use.rules.checks_types


def is_out_of_reach(use: Mention, definition: Mention) -> bool:
    if use.path == definition.path:
        return False
    roles = use.source.role, definition.source.role
    if roles[0] == "vendored" != roles[1] or (roles[1] == "test" and roles[0] in ("source", "header")):
        return True
    if definition.rules.is_never_imported or _only_types(definition, use):
        return True
    if definition.rules.default_access != "unknown":
        return _is_private_member(definition)
    is_same_file = posixpath.basename(use.path) == posixpath.basename(definition.path)
    return _is_private(definition) and not (is_same_file or _is_included(definition, use))
