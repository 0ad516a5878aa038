"""Reads parameters and arguments where the language's `Calling` describes them."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile

from tree_sitter import Node

from coupdate.ranking.broken.fitting import Call, Parameter, Signature
from coupdate.ranking.broken.mentions import Mention
from coupdate.sources.parsing.languages.grammar import Calling
from coupdate.sources.parsing.outline import definition_of
from coupdate.sources.parsing.shapes import text_of


def signature_of(definition: Mention, calling: Calling) -> Signature | None:
    if not definition.node or definition.kind == "data" or definition.node.type in calling.made_names:
        return None
    holder = definition_of(definition.node, definition.nodes)
    is_type = definition.kind == "type"
    if _matches(calling.irregular, text_of(holder)) or definition.marks[1] == "=":
        return None
    if is_type and not (
        calling.other_constructors and not re.search(calling.other_constructors, definition.source.text)
    ):
        return None
    if calling.numbered:
        needed = max((int("".join(found)) for found in re.findall(calling.numbered, text_of(holder))), default=0)
        return Signature(tuple(Parameter(f"${number + 1}") for number in range(needed)), takes_more=True)
    children = list(_unwrapped(holder.children, calling))
    listed = next((one for one in children if one.type in calling.parameters), None)
    if calling.parameters and not listed:
        is_routine = holder.child_by_field_name("name") == definition.node and not holder.child_by_field_name("alias")
        return (
            Signature((), labels_collapse=calling.labels_collapse) if calling.list_is_optional and is_routine else None
        )
    items = _items(listed.children if listed else children)
    return None if any(one.has_error for item in items for one in item) else _signature(items, calling)


def _signature(items: list[list[Node]], calling: Calling) -> Signature:
    parameters, takes_more, takes_any_name = [], False, False
    for item in items:
        text = " ".join(map(text_of, item))
        is_rest, is_any_name = _matches(calling.rest, text), _matches(calling.any_name, text)
        name = named[1] if (named := re.match(calling.name, text)) else ""
        is_named = _matches(calling.only_by_name, text)
        takes_more, takes_any_name = takes_more or is_rest, takes_any_name or is_any_name
        if is_rest and name and not calling.labels_collapse:
            parameters.append(Parameter(name, False, False))
        elif not (is_rest or is_any_name or _matches(calling.aside, text)):
            has_default = any(one.type == "=" for node in item for one in (node, *node.children))
            is_required = not (has_default or _matches(calling.optional, text))
            # Where the rest is gathered first, what follows can only be passed by its name.
            by_position = not (is_named or (takes_more and not calling.only_by_name))
            parameters.append(Parameter(name if is_named or not calling.only_by_name else "", is_required, by_position))
    if takes_any_name and calling.labels_collapse:  # and the other way round, a last argument may hold the names
        parameters.append(Parameter("", False))
    has_names = takes_any_name or not all(one.by_position for one in parameters)
    return Signature(tuple(parameters), takes_more, takes_any_name, False, calling.labels_collapse and not has_names)


def call_at(use: Mention, calling: Calling, is_made: bool) -> Call | None:
    node = use.node
    if node is None or node.type in calling.made_names:
        return None
    while node.parent and node.parent.end_byte == node.end_byte and not node.next_sibling:
        if node.parent.type in calling.commands or _is_given(node, calling):
            break
        node = node.parent
    following = list(_following(node, calling))
    if is_made and calling.maker:
        if [text_of(one) for one in following[:2]] != [".", calling.maker]:
            return None
        following = following[2:]
    if node.parent and node.parent.type in calling.commands:
        return _call([[one] for one in node.parent.children_by_field_name("argument")], 0, calling)
    following = list(dropwhile(lambda one: one.type in calling.skipped, following))
    listed = following[0] if following and following[0].type in calling.arguments else None
    if listed and calling.trailing and not following[1:] and node.parent:
        following += _following(node.parent, calling) if calling.blocks_follow_call else []
    blocks = list(takewhile(lambda one: one.type in calling.trailing or one.type in _LABEL, following[bool(listed) :]))
    trailing = sum(one.type in calling.trailing for one in blocks)
    if listed:
        return None if listed.has_error else _call(_items(listed.children), trailing, calling)
    if following and following[0].type == "(" and not calling.arguments:
        return _call(_items(following), 0, calling)
    is_assigned = bool(following) and following[0].type.endswith("=") and following[0].type not in ("==", "!=")
    is_call = trailing or (calling.name_is_call and use.name != use.rules.super_call and not is_assigned)
    return Call(0, trailing=trailing) if is_call and not (node.parent and node.parent.type == "alias") else None


_LABEL = ("simple_identifier", ":")  # of a second block


def _is_given(node: Node, calling: Calling) -> bool:
    """Whether it is itself the last argument of a call without brackets."""
    return bool(node.parent and node.parent.type in calling.arguments)


def _call(items: list[list[Node]], trailing: int, calling: Calling) -> Call | None:
    texts = [text for item in items if not _matches(calling.aside, text := " ".join(map(text_of, item)))]
    if any(_matches(calling.spread, text) for text in texts):
        return None
    labels = [found[1] for text in texts if calling.label and (found := re.match(calling.label, text))]
    return Call(len(texts) - len(labels), frozenset(labels), trailing)


def _following(node: Node, calling: Calling) -> Iterator[Node]:
    siblings = node.parent.children if node.parent else []
    return _unwrapped([one for one in siblings if one.start_byte >= node.end_byte], calling)


def _unwrapped(nodes: Sequence[Node], calling: Calling) -> Iterator[Node]:
    return (one for node in nodes for one in (node.children if node.type in calling.wrappers else [node]))


def _items(nodes: Sequence[Node]) -> list[list[Node]]:
    """What stands between the commas, inside the first brackets if there are any."""
    types = [one.type for one in nodes]
    items: list[list[Node]] = [[]]
    for node in takewhile(lambda one: one.type != ")", nodes[types.index("(") + 1 if "(" in types else 0 :]):
        if node.type == ",":
            items.append([])
        elif not node.is_extra:
            items[-1].append(node)
    return [item for item in items if item]


def _matches(pattern: str, text: str) -> bool:
    return bool(pattern and re.match(pattern, text))
