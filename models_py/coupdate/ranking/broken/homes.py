"""Where a missing import or definition belongs: beside its nearest relative."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from coupdate.ranking.broken import scopes
from coupdate.ranking.broken.edits import WORD, is_distinctive, whole
from coupdate.ranking.broken.links import Links
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing import shapes

_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_ALSO_IMPORTS = r'.*require\(|\t(?:\w+ )?"\S+"$'  # a call, or a path in a list
_IMPORT_LINES = 300
_RELATIVES = 4
_MOST_FILES = 40  # a relative that more files have is too common to tell anything


class Home(NamedTuple):
    path: str
    line: int | None  # of a definition with a similar name


def import_line(use: Mention, example: Mention | None) -> int | None:
    """The import that sorts next to the one which another file has, or else the last."""
    pattern = rf"(?:pub\S* )?(?:{use.source.language.lines.imports})|{_ALSO_IMPORTS}"
    lines = use.source.text.split("\n")[: min(use.line, _IMPORT_LINES)]
    imports = {number: line for number, line in enumerate(lines, 1) if re.match(pattern, line)}
    if not (example and imports):
        return max(imports, default=None)
    wanted = shapes.text_of(example.statement)

    def nearness(number: int) -> tuple[int, int]:
        line = imports[number].strip()
        return len(posixpath.commonprefix([line, wanted])), number if line < wanted else -number

    return max(imports, key=nearness)


def definitions(tree: Tree, name: str, paths: Iterable[str]) -> Iterator[Mention]:
    """Only the lines that look like a definition are parsed."""
    tree.load(paths := list(paths))
    for path in paths:
        declared = tree.language(path).lines.declared
        for line in tree.hits(name)[path]:
            text = tree.line(path, line)
            if text.lstrip().startswith(name) or any(name in re.findall(pattern, text) for pattern in declared):
                yield from (one for one in tree.source(path).on_line(name, line) if one.defines)


def prototype_beside(tree: Tree, routine: Mention) -> Mention | None:
    """The prototype, in a header, of one of the routines that are defined nearest to this one."""
    head = re.compile(routine.source.language.lines.head).search
    lines = enumerate(tree.lines(routine.path), 1)
    heads = {at: found[found.lastindex or 0] for at, line in lines if line[:1].isalpha() and (found := head(line))}
    names = [heads[at] for at in sorted(heads, key=lambda at: abs(at - routine.line))[: 2 * _RELATIVES]]
    tree.search(names)
    for name in names:
        headers = [path for path in tree.hits(name) if path.lower().endswith(routine.rules.headers)]
        for one in definitions(tree, name, headers):
            if one.role == "declaration":
                return one
    return None


def find(links: Links, use: Mention) -> Home | None:
    """None unless the repository defines the module or type before the name, or other names of its family."""
    tree = links.tree
    if (paths := _holders(links, use)) is None:
        return None
    relatives = _relatives(use)
    tree.search(relatives)
    defined: list[Mention] = []
    for name in relatives:
        having = tree.in_family(tree.hits(name), use.family)
        if len(having) <= _MOST_FILES or use.qualifier is None:
            found = [
                one for one in definitions(tree, name, having[: 4 * _MOST_FILES]) if paths or _is_of_kind(one, use)
            ]
            if not (found or paths):
                break
            defined += found if len({one.path for one in found}) <= 2 else ()
    if not paths and len({one.name for one in defined}) >= (2 if use.qualifier else min(len(relatives), 2) or 1):
        paths = [Counter(one.path for one in defined).most_common(1)[0][0]]
    if not paths:
        return None
    best = max(defined, key=lambda one: (one.path in paths, _likeness(one.name, use.name)), default=None)
    if best and best.path in paths and _likeness(best.name, use.name):
        return Home(best.path, best.line)
    return Home(paths[0], None)


def _holders(links: Links, use: Mention) -> list[str] | None:
    """The files of the module that the code names before the dot. None if a library may have the name."""
    if use.qualifier in use.rules.own_object:
        return None if use.owner and use.owner.inherits and use.rules.inherits_unseen else []
    modules = [one for one in use.source.mentions(use.qualifier) if one.statement] if use.qualifier else []
    paths = [path for one in modules for path in links.modules_named(one)]
    if modules and not (paths or any(links.origin(one) for one in modules if one.role == "import")):
        return None
    return [path for path in paths if not scopes.imports_all(links.tree.source(path))]


def _relatives(use: Mention) -> list[str]:
    """The file's other members of that object, or its bare names with the same first word: likest, then nearest."""
    lines = use.source.text.split("\n")
    text = "\n".join(lines[at] for at in sorted(range(len(lines)), key=lambda at: abs(at + 1 - use.line)))
    if use.qualifier:
        found = re.findall(rf"{whole(use.qualifier)}{re.escape(use.joint)}(\w+)", text)
    elif use.qualifier is None and not use.names_field and len("".join(first := _PART.findall(use.name)[:1])) > 1:
        found = [word for word in WORD.findall(text) if word[0] == use.name[0] and _PART.findall(word)[:1] == first]
    else:
        found = []
    names = [name for name in dict.fromkeys(found) if name != use.name and is_distinctive(name)]
    return sorted(names, key=lambda name: -_likeness(name, use.name))[:_RELATIVES]


def _is_of_kind(definition: Mention, use: Mention) -> bool:
    is_alike = definition.is_member == (use.qualifier is not None) or scopes.sees_members(use)
    is_alike = is_alike and not (definition.is_member and definition.nodes.types_are_open)  # a library may add more
    return is_alike and not (scopes.is_out_of_reach(use, definition) or definition.is_override)


def _likeness(name: str, other: str) -> float:
    own, others = ({part.lower() for part in _PART.findall(one)} for one in (name, other))
    return len(own & others) / len(own | others or {""})
