"""Reads the syntax around a name. A language's `Nodes` say what its grammar calls the common constructs."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tree_sitter import Node

from coupdate.sources.parsing.languages.grammar import Nodes
from coupdate.sources.parsing.outline import definition_of

_STRING = re.compile(
    r"string|^literalString$|^jsx_text$|^regex|^char(acter)?_literal$|^text_block$|_str_text$|^raw_str_|^nowdoc|^text$"
)
_EXPECTED = re.compile(r"[rR]aises\w*\(\s*(Type|Attribute|Import|Name)Error")
_OVERRIDES = re.compile(rb"@(?:\w+\.)?[Oo]verride\b|\boverride\b")
_TARGETS = ("pattern_list", "tuple_pattern", "list_pattern", "as_pattern_target")


class Owner(NamedTuple):
    """The type that a name is written in."""

    name: str
    inherits: bool  # it may have members that it does not list
    node: Node


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        yield (node := node.parent)


def words_role(node: Node, before: bytes) -> Literal["comment", "string"] | None:
    """None for code."""
    parent = node.parent or node
    if "comment" in node.type or "comment" in parent.type:
        return "comment"
    if node.type == "preproc_arg":  # the grammar leaves the body of a macro as text
        line = before.rpartition(b"\n")[2]
        return "comment" if b"/*" in line or b"//" in line else "string" if line.count(b'"') % 2 else None
    if not (_STRING.search(node.type) and node.is_named):
        return None
    holder = parent.parent
    is_docstring = holder and holder.type == "expression_statement" and parent.type == "string"
    return "comment" if is_docstring else "string"


def import_around(node: Node, nodes: Nodes) -> Node | None:
    for one in (node, *ancestors(node)) if nodes.imports else ():
        kind = one.type
        if kind in nodes.imports or (kind == "export_statement" and one.child_by_field_name("source")):
            return one
        if kind == "mod_item":
            return None if one.child_by_field_name("body") else one
        if kind == "call_expression" and text_of(one.child_by_field_name("function")) in nodes.loaders:
            return one
        if kind == "variable_declarator" and re.fullmatch(
            r"require\([^()]*\)", text_of(one.child_by_field_name("value"))
        ):
            return one
        if kind.endswith(("block", "_body", "compound_statement")):
            break
    return None


def is_name_of(node: Node, routine: Node) -> bool:
    body = routine.child_by_field_name("body") or routine.child_by_field_name("value")
    return node.end_byte <= body.start_byte if body else node.start_point[0] <= routine.end_point[0]


def decorators(definition: Node) -> list[str]:
    holder = definition.parent
    if not holder or holder.type != "decorated_definition":
        return []
    return [text_of(child) for child in holder.children if child.type == "decorator"]


def is_overload(definition: Node) -> bool:
    return any(re.fullmatch(r"@(\w+\.)?overload", text) for text in decorators(definition))


def is_override(node: Node, nodes: Nodes) -> bool:
    """Whether a method's name is given by a base type or an interface, which may lie outside the repository."""
    owner, definition = owner_of(node, nodes), definition_of(node, nodes)
    if owner and owner.node.type == "impl_item":
        return owner.node.child_by_field_name("trait") is not None
    head = (definition.text or b"")[: node.start_byte - definition.start_byte]
    return bool(_OVERRIDES.search(head + " ".join(decorators(definition)).encode()))


def is_member(node: Node, routine: Node | None, nodes: Nodes) -> bool:
    """Whether a definition belongs to a type or an object. `routine` is the nearest around it."""
    if node.type in nodes.member_names:
        return True
    for one in ancestors(node):
        if one == routine or one.type == "enumerator":
            break
        if one.type in nodes.types and one != definition_of(node, nodes):
            return not (node.parent and node.parent.type in ("struct_specifier", "union_specifier", "declEnumValue"))
    return False


def owner_of(node: Node, nodes: Nodes) -> Owner | None:
    for one in ancestors(node):
        if one.type == "method_declaration" and (receiver := one.child_by_field_name("receiver")):
            return Owner(_first_word(re.sub(r"^\(\s*\w+\s+", "", text_of(receiver))), True, one)
        if one.type in ("function_definition", "defProc"):  # a method that is written outside its class
            head = text_of(one.child_by_field_name("declarator") or one.child_by_field_name("header"))
            if named := re.search(r"(\w+)(?:::|\.)~?\w+\s*[(;:]", head.partition("(")[0] + "("):
                return Owner(named[1], True, one)
        if one.type == "object" and node.parent and one == node.parent.parent:
            return Owner("", True, one)
        if one.type in nodes.bodies and one.parent and one.parent.type not in nodes.types + nodes.companions:
            return Owner("", True, one)  # an anonymous class
        if one.type in nodes.types and _name_of(one, nodes) != node:
            name = one.child_by_field_name("type") if one.type == "impl_item" else _name_of(one, nodes)
            if not name and one.parent and one.parent.type == "type_definition":
                name = one.parent.child_by_field_name("declarator")
            if name or one.type not in ("struct_specifier", "union_specifier"):
                inherits = one.type in ("type_spec", "declType") or nodes.types_are_open
                inherits = (
                    inherits or any(child.type in nodes.bases for child in one.children) or _mixins(one, nodes) != []
                )
                inherits = inherits or (one.type == "class_definition" and b"def __getattr" in (one.text or b""))
                return Owner(_first_word(text_of(name)), inherits, one)
    return None


def _name_of(definition: Node, nodes: Nodes) -> Node | None:
    name = definition.child_by_field_name("name")
    name = name or next((one for one in definition.children if one.type in nodes.long_names), None)
    if name and name.type in nodes.long_names:
        return next((one for one in name.named_children[::-1] if not one.child_count), name)
    return name


def _mixins(definition: Node, nodes: Nodes) -> list[str]:
    return re.findall(nodes.mixins, text_of(definition)) if nodes.mixins else []


def bases_of(definition: Node, nodes: Nodes) -> list[str]:
    """The words of a type's list of bases, without type arguments."""
    listed = " ".join(
        [*(text_of(one) for one in definition.children if one.type in nodes.bases), *_mixins(definition, nodes)]
    )
    if definition.type == "declType":
        listed = "".join(re.findall(r"^[^(;]*\((.*?)\)", text_of(definition)))
    return re.findall(
        r"\b(?!(?:extends|implements|public|with)\b)\w+\b(?![.\\]|::)", re.sub(r"<[^<>]*>|\[.*?\]", "", listed)
    )


def _first_word(text: str) -> str:
    found = re.search(r"(?:\w+::)*(\w+)", text)
    return found[1] if found else ""


def binds(node: Node, nodes: Nodes) -> bool:
    """Whether a pattern or a parameter gives the name a value, in the ways that the queries leave out."""
    parent = node.parent or node
    if node.type in ("shorthand_property_identifier_pattern", "shorthand_field_identifier"):
        return True
    if node.type != "identifier" or node in (parent.child_by_field_name(side) for side in ("value", "type", "right")):
        return parent.type == "pair_pattern" and node.type == "identifier"
    is_pattern = nodes.binders and re.search(nodes.binders, parent.type)
    return bool(is_pattern) and not text_of(node)[:1].isupper()


def set_on(node: Node) -> str | None:
    """In Python and JavaScript, an assignment or a key makes a member. This gives the object, or "" for a literal."""
    parent = node.parent or node
    if parent.type == "pair":
        return "" if node.type == "property_identifier" else None
    if parent.type not in ("attribute", "member_expression") or parent.end_byte != node.end_byte or not parent.parent:
        return None
    statement = parent.parent
    is_target = statement.type.startswith(("assignment", "for_")) and statement.child_by_field_name("left") == parent
    return text_of(parent.child(0)) if is_target or statement.type in _TARGETS else None


def is_label(node: Node) -> bool:
    parent = node.parent or node
    if node.type in ("statement_identifier", "label_name") or parent.type in ("labeled_statement", "jsx_attribute"):
        return True
    is_named = parent.type in ("keyword_argument", "argument", "element_value_pair")
    return is_named and node in (parent.child_by_field_name("name"), parent.child_by_field_name("key"))


def names_field(node: Node, nodes: Nodes) -> bool:
    """Whether a bare name stands for a field, as it does before the colon in `Point{x: 1}`."""
    parent = node.parent or node
    if parent.type == "literal_element" and parent.parent and parent.parent.type == "keyed_element":
        return parent.parent.child(0) == parent
    is_set = parent.parent and parent.parent.type == "initializer_expression" and parent.child(0) == node
    return node.type in nodes.member_names or bool(is_set)


def needs_no_definition(node: Node) -> bool:
    """Whether the code expects this use to fail, or only names a C struct that it need not know."""
    parent = node.parent or node
    if parent.type == "struct_specifier" and parent.parent and parent.parent.type == "type_definition":
        return True
    for one in ancestors(node):
        if one.type == "with_statement" and _EXPECTED.search(text_of(one.named_child(0))):
            return True
        if one.type in ("if_statement", "conditional_expression", "boolean_operator") and _probes(one, node):
            return True
        if one.type == "block" and one.parent and one.parent.type == "try_statement":
            handlers = [text_of(child).partition("\n")[0] for child in one.parent.children if "except" in child.type]
            if any(re.search("ImportError|ModuleNotFoundError|NameError", handler) for handler in handlers):
                return True
    return False


def _probes(choice: Node, name: Node) -> bool:
    """Whether a condition asks if the name is there."""
    asked = text_of(choice.child_by_field_name("condition") or choice)
    return "hasattr" in asked and bool(re.search(rf"hasattr\([^,]+, *[\"']{re.escape(text_of(name))}[\"']", asked))


def is_tested(node: Node) -> bool:
    """Whether the preprocessor only asks if the name is defined, which it need not be."""
    for one in ancestors(node):
        if one.type.startswith("preproc_"):
            asked = one.child_by_field_name("condition") or one.child_by_field_name("name")
            is_asked = asked and asked.start_byte <= node.start_byte < asked.end_byte
            return one.type in ("preproc_defined", "preproc_call") or bool(is_asked)
    return False
