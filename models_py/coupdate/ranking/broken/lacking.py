"""A name that the change starts to use, and that nothing defines or its file does not import."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from coupdate.ranking.broken import excuses, homes, scopes
from coupdate.ranking.broken.edits import is_distinctive
from coupdate.ranking.broken.findings import AT_THE_EDIT, Cause, Finding
from coupdate.ranking.broken.links import Links
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing import shapes

_BESIDE_IMPORT, _BESIDE_SIBLING = 0.85, 0.4  # how often the missing edit was within ten lines of such a line
# The nodes in which the parser's queries may take a new name for a use.
_DECLARING = re.compile(r"declarat|function_expr|parameter|package_clause|^associated_type|^class$")
_MOST_READ = 4  # of the other files that import a name
_MOST_SEARCHED = 200  # for its definition, those of the package first
_MOST_FOLLOWED = 12  # names whose home is looked for


def lacking_names(links: Links, names: Sequence[Sequence[Mention]]) -> Iterator[Finding]:
    tree = links.tree
    uses = [some[0] for some in names if all(_needs_meaning(tree, one) for one in some)]
    uses = [one for one in uses if is_distinctive(one.name) or _must_be_bound(one)]
    tree.search(one.name for one in uses)
    unknown = [use for use in uses if _is_unknown(tree, use)]
    known = [use for use in uses if use not in unknown]
    found = [_undefined(links, use) for use in unknown[:_MOST_FOLLOWED]]
    found += [_unimported(tree, use) for use in known if _must_be_bound(use)]
    found += [_undeclared(tree, use) for use in known if use.rules.has_prototypes and _is_bare(use)]
    return filter(None, found)


def _needs_meaning(tree: Tree, use: Mention) -> bool:
    if use.role != "use" or not use.node or use.is_unsure or scopes.is_built_in(use) or use.name.startswith("__"):
        return False
    parent = use.node.parent or use.node
    is_read = use.node in map(parent.child_by_field_name, ("type", "value", "result"))
    is_declared = _DECLARING.search(parent.type) and not is_read
    is_attribute = any(one.type.endswith("attribute_item") for one in shapes.ancestors(use.node))
    is_tag = parent.type.startswith("jsx_") and parent.type.endswith("_element") and use.name[0].islower()
    return not (is_declared or is_tag or is_attribute or scopes.names_package(use) or excuses.is_excused(tree, use))


def _is_bare(use: Mention) -> bool:
    return use.qualifier is None and not use.names_field


def _must_be_bound(use: Mention) -> bool:
    """Whether only a definition or an import that the file can see could give it a meaning."""
    rules = use.rules
    if not _is_bare(use) or rules.scope == "program" or rules.imports_namespaces or use.source.language.embedded:
        return False
    if use.node and shapes.text_of(use.node.next_sibling) == "!":  # a macro
        return False
    if use.node and use.node.parent and use.node.parent.type == "switch_label":  # an enum's constant needs no import
        return False
    is_inherited = rules.has_hidden_receivers or (scopes.sees_members(use) and use.owner and use.owner.inherits)
    return not scopes.imports_all(use.source) and not (is_inherited and not _is_type(use))


def _is_type(use: Mention) -> bool:
    return use.name[0].isupper() and not use.name.isupper()


def _is_unknown(tree: Tree, use: Mention) -> bool:
    """Whether the change has all the lines with this name, and none of them could define it."""
    hits = tree.hits(use.name)
    if not all(tree.is_added(path, line) for path, lines in hits.items() for line in lines):
        return False
    others = [one for one in tree.mentions(use.name) if one.role != "comment" and one.source.role != "doc"]
    others = [one for one in others if one.role != "string" or one.rules.is_untyped]
    return all(_needs_meaning(tree, one) and not _is_given_to_macro(tree, one) for one in others)


def _is_given_to_macro(tree: Tree, use: Mention) -> bool:
    """The preprocessor may make a field or a test of it."""
    return bool(use.rules.headers and re.match(rf"\s*[A-Z_]+\((\w+, )*{use.name}[,)]", tree.line(use.path, use.line)))


def _unimported(tree: Tree, use: Mention) -> Finding | None:
    """Other files have the name. If they import it, so should this one."""
    hits = tree.hits(use.name)
    paths = [path for path in tree.in_family(hits, use.family) if path != use.path]
    paths.sort(key=lambda path: hits[path][0])  # imports come first in a file
    if not use.rules.lists_built_ins and any(_goes_without(tree, use, path) for path in paths[-_MOST_READ:]):
        return None
    others = [one for path in paths[:_MOST_READ] for one in tree.source(path).on_line(use.name, hits[path][0])]
    example = next((one for one in others if _is_import(one) and one.rules.built_in == use.rules.built_in), None)
    is_sure = use.rules.lists_built_ins and use.rules.scope == "file"
    if not (example or is_sure) or (use.rules.scope == "package" and _is_in_package(tree, use, paths)):
        return None
    line = homes.import_line(use, example)
    if not (line and (example or any(one.defines and not one.is_member for one in others))):
        return _at_use(use, "which this file neither defines nor imports", use.path)
    reason = f"has no import for `{use.name}`, which line {use.line} now uses"
    cause = Cause(use.path, use.line)
    return Finding(use.path, line, "likely", "missing_import", use.name, reason, cause, _BESIDE_IMPORT)


def _goes_without(tree: Tree, use: Mention, path: str) -> bool:
    """Whether another file uses the name with no import, which shows that the language or a tool supplies it."""
    source = tree.source(path)
    first = source.on_line(use.name, tree.hits(use.name)[path][0])
    is_unbound = any(one.role == "use" and _is_bare(one) and not scopes.binding(one) for one in first)
    return is_unbound and not scopes.imports_all(source)


def _undeclared(tree: Tree, use: Mention) -> Finding | None:
    """A routine of another file, which no header has."""
    paths = [path for path in tree.in_family(tree.hits(use.name), use.family) if path != use.path]
    if len(paths) > _MOST_READ or any(path.lower().endswith(use.rules.headers) for path in (*paths, use.path)):
        return None
    defined = [*homes.definitions(tree, use.name, paths)]
    if [(one.role, one.kind) for one in defined] != [("definition", "routine")]:
        return None
    if scopes.is_out_of_reach(use, defined[0]) or not (beside := homes.prototype_beside(tree, defined[0])):
        return None
    reason = f"has no prototype of `{use.name}`, which {use.path}:{use.line} now takes from {defined[0].path}"
    cause = Cause(use.path, use.line)
    return Finding(
        beside.path, beside.line, "likely", "missing_prototype", use.name, reason, cause, _BESIDE_SIBLING, beside.path
    )


def _is_import(one: Mention) -> bool:
    if one.role == "string" and one.rules.package_is_folder:
        return bool(re.search(rf'["/]{one.name}"$', shapes.text_of(one.statement)))
    return one.role == "import" and scopes.binds(one) and not scopes.is_implied(one)


def _is_in_package(tree: Tree, use: Mention, paths: Sequence[str]) -> bool:
    """Whether a file of its own package defines it, or any file as a member that it may inherit."""
    folder = PurePosixPath(use.path).parent.name
    paths = sorted(paths, key=lambda path: PurePosixPath(path).parent.name != folder)[:_MOST_SEARCHED]
    return any(
        (scopes.sees_members(use) and one.is_member and use.owner and use.owner.inherits)
        or (scopes.shares_home(use, one) and not one.is_member)
        for one in homes.definitions(tree, use.name, paths)
    )


def _undefined(links: Links, use: Mention) -> Finding | None:
    """A library may define it too, unless the language or a name of the same family shows that it is ours."""
    if use.rules.has_hidden_receivers and _is_bare(use):
        return None
    # A platform's globals are mostly types or single words.
    is_own_style = use.name[0].islower() and is_distinctive(use.name)
    is_sure = use.rules.lists_built_ins or (use.rules.scope == "file" and is_own_style)
    is_sure = is_sure and _must_be_bound(use)
    home = homes.find(links, use)
    if not home:
        is_own = use.qualifier in use.rules.own_object and use.owner and not use.owner.inherits
        is_own = is_own and not use.rules.must_override  # a trait may bring the method
        return _at_use(use, "which nothing defines or imports", use.path) if is_sure or is_own else None
    if not home.line:
        return _at_use(use, f"which {home.path} does not define", home.path)
    reason = f"has no `{use.name}`, which this change uses at {use.path}:{use.line} and nothing defines"
    cause = Cause(use.path, use.line)
    return Finding(
        home.path, home.line, "likely", "missing_definition", use.name, reason, cause, _BESIDE_SIBLING, home.path
    )


def _at_use(use: Mention, lack: str, home: str) -> Finding:
    reason, cause = f"uses `{use.name}`, {lack}", Cause(use.path, use.line)
    return Finding(use.path, use.line, "likely", "missing_definition", use.name, reason, cause, AT_THE_EDIT, home)
