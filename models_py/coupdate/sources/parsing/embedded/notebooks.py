"""The code cells of a Jupyter notebook in Python."""

import json
import re
from contextlib import suppress

from tree_sitter import Node

from coupdate.sources.parsing import syntax
from coupdate.sources.parsing.embedded import Code
from coupdate.sources.parsing.languages.documents import JSON

_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun)")
_MAGIC = re.compile(r"^(\s*(?:\w+ = )?)(?:%+[a-z]|!(?!=)|\?).*")


def code_in(text: str) -> Code:
    source = text.encode()
    root = syntax.parse(source, JSON, syntax.deadline_for(source))
    notebook = _members(next(iter(root.named_children), None) if root else None)
    about = _members(notebook.get("metadata"))
    kernel = _members(about.get("kernelspec")).get("language") or _members(about.get("language_info")).get("name")
    if "cells" not in notebook or (kernel and not _string(kernel).lower().startswith("python")):
        return
    for cell in map(_members, notebook["cells"].named_children):
        if "source" in cell and _string(cell.get("cell_type")) == "code":
            lines = list(_lines(cell["source"]))
            if lines and not _OTHER_LANGUAGE.match(lines[0][1]):
                yield from ((number, _MAGIC.sub(r"\g<1>0", line)) for number, line in lines)


def _lines(source: Node) -> Code:
    """A cell is one string, or a list of strings."""
    for string in source.named_children if source.type == "array" else [source]:
        for line in _string(string).removesuffix("\n").split("\n"):
            yield string.start_point[0] + 1, line.removesuffix("\r")


def _members(node: Node | None) -> dict[str, Node]:
    pairs = node.named_children if node and node.type == "object" else ()
    return {
        _string(pair.child_by_field_name("key")): value
        for pair in pairs
        if (value := pair.child_by_field_name("value"))
    }


def _string(node: Node | None) -> str:
    with suppress(ValueError):
        if node and node.type == "string" and node.text:
            return str(json.loads(node.text, strict=False))
    return ""
