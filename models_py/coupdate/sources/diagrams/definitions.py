"""Reads what a class diagram could show of a source file: its types, their bases and their members."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tree_sitter import Node

from coupdate.sources.diagrams.spelling import Spelling, is_accessor, is_universal, key
from coupdate.sources.parsing import shapes, syntax
from coupdate.sources.parsing.blobs import looks_minified
from coupdate.sources.parsing.languages import Language, dialect_of, language_of
from coupdate.sources.parsing.outline import definition_of
from coupdate.sources.parsing.source import prepared
from coupdate.sources.routine_edits import line_keys

_MOST_LINE_KEYS = 24
_METHODS = ("definition.routine", "declaration.routine", "signature")
_FIELDS = ("definition.data", "variable", "local")
_ACCESS = re.compile(r"\b(?:public|protected|private|internal|fileprivate|pub)\b")
_SECTION = re.compile(r"[ \t]*(public|protected|private|published)(?: \w+)?[ \t]*(?::(?![:\w])|$)")
_PROPERTY = re.compile(r"property\b|\.setter\b|\b[gs]et\s+$")
_MAKES_ACCESSORS = re.compile(rb"lombok|@(?:Getter|Setter|Data|Value)\b|__call\b|__get|method_missing|\[Observable")
_CLASS_NAME = re.compile(r"\b[A-Z]\w*[a-z]\w*")
_COMMON_TYPE = re.compile(
    r"String|Integer|U?Int\d*|Long|Double|Float|Bool(?:ean)?|Char(?:acter)?|None|True|False|Option(?:al)?|Vec|Array"
    r"|\w*(?:List|Map|Set|Dict|Dictionary)|(?:Local)?Date(?:Time)?"
)
_OWN_USE = re.compile(r"\b(?:self|this|cls)(?:\.|->)#?(\w+)(\s*=(?![=>]))?")
# The words among which a file names a type that it defines or adds members to.
_HEADING = re.compile(
    r"(?m)\b(?:class|struct|union|interface|enum|record|trait|type|object|protocol|extension|actor|module)"
    r"((?:(?:[ \t]++|::|\.)(?!extends\b|implements\b)[\w$]++){1,4})"
    r"|\bimpl\b([^\n{;]{1,200})|^func \(([^()\n]{1,200})\)|^\} *(\w+);"
    r"|^[ \t]*+(\w++) ++(?=struct\b|interface\b|= *(?:class|record|interface)\b)"
    r"|^(?:\w[^\n(]{0,200}?)?\b(\w++)::~?\w++ ?\("
)

# A `use` is a name that the type may have although no definition of it is seen.
Kind = Literal["class", "method", "field", "base", "use"]


class Definition(NamedTuple):
    owner: str  # a type is its own
    name: str
    kind: Kind
    line: int
    # For a member, what an author may show or leave out as a whole, such as `private accessor`.
    # For a class, `open` if other files may hold more of it.
    sort: str = ""
    line_keys: tuple[int, ...] = ()
    is_hidden: bool = False  # a private field, for which no getter is generated

    @property
    def spelling(self) -> Spelling:
        return Spelling.of(self.name, is_hidden=self.is_hidden)


def types_named_in(text: str) -> set[str]:
    """The keys of the types that a file may define or extend, with a few other words. Much quicker than parsing."""
    return {key(word) for found in _HEADING.findall(text) for word in re.findall(r"[\w$]+", "".join(found))}


def read_definitions(path: str, text: str) -> list[Definition] | None:
    """One for each owner, name and kind, so that overloads count once. None if the file cannot be parsed."""
    if not syntax.can_parse(dialect_of(language_of(path), text)):
        return None
    if not language_of(path).embedded and looks_minified(text.splitlines(), text):
        return []
    source, language, numbers = prepared(text, language_of(path))
    captures = syntax.capture(source, language, syntax.deadline_for(source))
    if captures is None:
        return None
    found: dict[tuple[str, str, str], Definition] = {}
    for one in _File(source, language, captures).definitions():
        if one.name and not (one.kind == "use" and any((*one[:2], kind) in found for kind in ("method", "field"))):
            found.setdefault(one[:3], one._replace(line=numbers[min(one.line, len(numbers)) - 1]) if numbers else one)
    return list(found.values())


class _File:
    def __init__(self, source: bytes, language: Language, captures: syntax.Captures) -> None:
        self.language, self.nodes, self.captures = language, language.nodes, captures
        self.lines = source.decode(errors="replace").split("\n")
        self.types = {definition_of(name, self.nodes): name for name in captures.get("definition.type", ())}
        self.makes_accessors = bool(_MAKES_ACCESSORS.search(source))
        self.routines = {*captures.get("routine", ())}
        self.holders = self.routines.union(captures.get("scope", ()))
        self.sections = [(row, at[1]) for row, line in enumerate(self.lines) if (at := _SECTION.match(line))]
        self.owners = {node: self._name(name) for node, name in self.types.items()}

    def definitions(self) -> Iterator[Definition]:
        named = {node: kind for kind in (*_FIELDS[::-1], *_METHODS) for node in self.captures.get(kind, ())}
        members = [one for node in sorted(named, key=_start) if (one := self._member(node, named[node]))]
        yield from members
        names = defaultdict(list)
        for member in members:
            names[member.owner].append(member.name)
        for node in sorted(self.owners, key=_start):
            owner, line = self.owners[node], node.start_point[0] + 1
            if name := self.types.get(node):
                is_open = self.language.rules.reopens_types or re.search(r"\bpartial\b", self._before(name))
                keys = tuple(line_keys(owner, names[owner])[:_MOST_LINE_KEYS])
                yield Definition(owner, owner, "class", name.start_point[0] + 1, "open" if is_open else "", keys)
            traits = re.findall(r"(\w+)(?:<.*)?$", shapes.text_of(node.child_by_field_name("trait")))
            yield from (Definition(owner, base, "base", line) for base in shapes.bases_of(node, self.nodes) + traits)
            yield from self._uses(node, owner)

    def _uses(self, node: Node, owner: str) -> Iterator[Definition]:
        text, line = shapes.text_of(node), node.start_point[0] + 1
        for found in _OWN_USE.finditer(text):
            if found[2] and self.language.family == "javascript":  # there an assignment makes a field
                at = line + text.count("\n", 0, found.start())
                keys = tuple(line_keys(found[1], self.lines[at - 1 : at]))
                yield Definition(owner, found[1], "field", at, "private" * found[1].startswith("_"), keys)
            else:
                yield Definition(owner, found[1], "use", line)
        if node.has_error:  # the parser may have passed over any member
            yield from (Definition(owner, word, "use", line) for word in re.findall(r"[^\W\d]\w*", text))

    def _member(self, node: Node, capture: str) -> Definition | None:
        is_method = capture in _METHODS and not shapes.text_of(node).startswith(":")  # Ruby's `attr :name`
        if not (place := self._place(node, capture)):
            return None
        owner, own, around = place
        name = self._name(node)
        if is_method and (is_universal(name, owner) or name in self.language.rules.constructors):
            return None
        first, last = (own or node).start_point[0], (own or node).end_point[0]
        keys = tuple(line_keys(name, self.lines[first : last + 1])[:_MOST_LINE_KEYS])
        sort = f"{self._access(node, name, around)} {self._purpose(node, name, is_method)}".strip()
        is_hidden = not (is_method or self.makes_accessors) and sort.startswith(("private", "protected"))
        kind: Kind = "method" if is_method else "field"
        return Definition(owner, name, kind, node.start_point[0] + 1, sort, keys, is_hidden)

    def _place(self, node: Node, capture: str) -> tuple[str, Node | None, Node | None] | None:
        """The name of its type, its own definition, and the type's. None for what is local or belongs to no type."""
        parent, own = node.parent or node, None
        # `self.size = 1` and `@size = 1` make a field inside a method, and so does a parameter that is `private`.
        is_field_anywhere = capture == "definition.data" and (parent.type == "attribute" or "_variable" in node.type)
        if is_parameter := "parameter" in f"{parent.type} {parent.parent and parent.parent.type}":
            is_field_anywhere = bool(re.match(r"(?:public|protected|private|readonly)\b", _head(parent, node)))
        if capture == "local" and not (is_parameter and "type_parameter" not in parent.type):
            return None
        for one in shapes.ancestors(node):
            if one in self.types or one.type in self.nodes.types:
                if one not in self.owners and (extended := shapes.owner_of(node, self.nodes)) and extended.name:
                    self.owners[one] = extended.name
                return (self.owners[one], own, one) if one in self.owners else None
            is_component = is_parameter and one.parent in self.types and "param" in one.type  # of a record
            if one in self.routines and capture in _METHODS and not own:
                own = one
            elif (
                (one in self.holders and not (is_field_anywhere or is_component))
                or self._is_anonymous(one)
                or (is_parameter and one.type.endswith(("signature", "_type")))
            ):
                return None
        outside = shapes.owner_of(node, self.nodes) if own else None  # as Go and C++ write their methods
        return (outside.name, own, None) if outside and outside.name else None

    def _is_anonymous(self, node: Node) -> bool:
        holder = node.parent or node
        if node.type in ("object", "object_type", "struct_type"):
            return holder not in self.types
        return node.type in self.nodes.bodies and holder.type not in self.nodes.types + self.nodes.companions

    def _access(self, node: Node, name: str, around: Node | None) -> str:
        if found := _ACCESS.search(self._before(node)):
            return found[0]
        if shapes.text_of(node).startswith(("_", "#", "@")) or (self.language.family == "go" and name[:1].islower()):
            return "private"
        above = self.sections[: bisect_right(self.sections, (node.start_point[0], "~"))]
        return above[-1][1] if above and around and above[-1][0] >= around.start_point[0] else ""

    def _purpose(self, node: Node, name: str, is_method: bool) -> str:
        if not is_method:
            if name.isupper() and len(name) > 1:
                return "constant"
            # Many authors draw a field that holds another class as an arrow.
            words = _CLASS_NAME.findall(re.sub(r"@\w+|//.*|#\s.*", "", self.lines[node.start_point[0]][:400]))
            return "link" if any(word != name and not _COMMON_TYPE.fullmatch(word) for word in words) else ""
        if shapes.is_override(node, self.nodes):
            return "override"
        head = " ".join([*shapes.decorators(node.parent or node), self._before(node)])
        return "accessor" if is_accessor(name) or _PROPERTY.search(head) else ""

    def _name(self, node: Node) -> str:
        return shapes.text_of(node).strip(f"{self.language.affixes}#")[:200]

    def _before(self, node: Node) -> str:
        row, column = node.start_point
        return self.lines[row][max(column - 200, 0) : column]


def _start(node: Node) -> int:
    return node.start_byte


def _head(parent: Node, node: Node) -> str:
    """What a parameter has before its name. PHP's name lies one level deeper."""
    holder = parent.parent if parent.type == "variable_name" and parent.parent else parent
    return shapes.text_of(holder)[: node.start_byte - holder.start_byte]
