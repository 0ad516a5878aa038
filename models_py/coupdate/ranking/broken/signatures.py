"""Reads the parameters of a routine and the arguments of a call."""

import re

from tree_sitter import Node

from coupdate.ranking.broken import listed_calls
from coupdate.ranking.broken.fitting import Call, Parameter, Signature
from coupdate.ranking.broken.mentions import Mention
from coupdate.sources.parsing import shapes
from coupdate.sources.parsing.languages.rules import Rules

_VARIADIC = ("variadic_parameter", "variadic_parameter_declaration", "spread_parameter", "rest_pattern", "...")
_RECEIVERS = ("self_parameter", "receiver_parameter")
_GENERIC = ("generic_function", "generic_name", "generic_type", "template_function", "template_method")


def signature_of(definition: Mention) -> Signature | None:
    """None where it cannot be told, as for a property or for C's `f()`."""
    if calling := definition.source.language.calling:
        return listed_calls.signature_of(definition, calling)
    holder = definition.node.parent if definition.node else None
    for _ in range(3):  # the name may be qualified, or be given to a function that has none
        if holder is None or _parameter_list(holder) or holder.type == "declProc":
            break
        holder = holder.child_by_field_name("value") or holder.child_by_field_name("right") or holder.parent
    if holder is None or definition.kind != "routine" or holder.type == "macro_definition":
        return None
    listed = _parameter_list(holder)
    if listed is None:
        return Signature(()) if holder.type == "declProc" else None
    marks = " ".join(shapes.decorators(holder))
    if listed.has_error or re.search(r"property|\.setter|fixture", marks) or _is_conditional(listed):
        return None
    if definition.rules.lacks_classes and not listed.named_child_count and definition.role == "declaration":
        return None
    signature = _read_parameters(listed, definition.rules)
    if definition.rules.has_starred_parameters and definition.is_member and "staticmethod" not in marks:
        return signature._replace(parameters=signature.parameters[1:], has_receiver="classmethod" not in marks)
    return signature


def _parameter_list(holder: Node) -> Node | None:
    return holder.child_by_field_name("parameters") or holder.child_by_field_name("args")


def _is_conditional(listed: Node) -> bool:
    return bool(re.search(rb"(?m)^\s*#\s*(if|\[cfg)", listed.text or b""))


def _read_parameters(listed: Node, rules: Rules) -> Signature:
    parameters: list[Parameter] = []
    takes_more = takes_any_name = has_receiver = only_named = False
    for node in listed.children:
        text = shapes.text_of(node)
        if rules.has_starred_parameters and text.startswith("*"):
            takes_any_name = takes_any_name or text.startswith("**")
            takes_more = takes_more or bool(re.match(r"\*\w", text))
            only_named = True
        elif node.type in _VARIADIC or text.startswith("...") or node.type == "params":
            takes_more = True
            if node.type == "params":  # its type and name follow as nodes of their own
                break
        elif not node.is_named or re.search("comment|attribute|separator", node.type) or text == "void":
            continue
        elif node.type in _RECEIVERS or (not rules.has_starred_parameters and _is_typed_receiver(node, text)):
            has_receiver = True
        else:
            has_default = node.type in ("optional_parameter", "assignment_pattern") or any(
                child.type in ("=", "defaultValue") for child in node.children
            )
            names = [shapes.text_of(one) for one in node.children_by_field_name("name")] or [re.split(r"\W", text)[0]]
            parameters += [Parameter(name, not has_default, not only_named) for name in names]
    return Signature(tuple(parameters), takes_more, takes_any_name, has_receiver)


def call_at(use: Mention, *, is_made: bool = False) -> Call | None:
    """None if the name is not called there, or its arguments cannot be counted. `is_made` is for a class."""
    if calling := use.source.language.calling:
        return listed_calls.call_at(use, calling, is_made)
    node = use.node
    if node is None or node.parent is None:
        return None
    if node.parent.type == "token_tree":
        return _call_in_macro(node.next_sibling)
    while (parent := node.parent) is not None:
        listed = parent.child_by_field_name("arguments") or parent.child_by_field_name("args")
        if listed and listed != node and parent.child_by_field_name("object") != node:
            return _read_arguments(listed, use.rules)
        is_generic = parent.type in _GENERIC and parent.start_byte == node.start_byte
        if parent.type == "statement" and parent.named_child_count == 1:
            return Call(0)
        if not is_generic and (
            parent.end_byte != node.end_byte or (use.qualifier is None and parent.byte_range != node.byte_range)
        ):
            break
        node = parent
    return None


def _read_arguments(listed: Node, rules: Rules) -> Call | None:
    if listed.type == "generator_expression":
        return Call(1)
    given = [one for one in listed.named_children if not re.search("comment|attribute_item", one.type)]
    is_spread = any(re.search("splat|spread|variadic|pack_expansion", one.type) for one in given)
    if listed.has_error or is_spread or listed.type == "template_string" or _is_conditional(listed):
        return None
    if (
        rules.has_multiple_results and len(given) == 1 and given[0].type == "call_expression"
    ):  # it may give several values
        return None
    labels = [one.child_by_field_name("name") for one in given if one.type in ("keyword_argument", "argument")]
    named = frozenset(shapes.text_of(label) for label in labels if label)
    return Call(len(given) - len(named), named)


def _call_in_macro(listed: Node | None) -> Call | None:
    """Inside a Rust macro there are only tokens. A comma there may also belong to a closure or a generic type."""
    if listed is None or listed.type != "token_tree" or not shapes.text_of(listed).startswith("("):
        return None
    tokens = [one.type for one in listed.children[1:-1] if "comment" not in one.type]
    if {"|", "<", "$", "token_repetition"} & {*tokens}:
        return None
    return Call(tokens[:-1].count(",") + bool(tokens))


def _is_typed_receiver(node: Node, text: str) -> bool:
    """Rust's `self: T`, C#'s `this T a` and TypeScript's `this: T`. In Rust, `this` is a name like any other."""
    return bool(re.match(r"this\s*:" if node.type == "required_parameter" else r"(mut )?self\s*:|this \w", text))
