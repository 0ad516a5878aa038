"""Reads the classes of an SVG from its text, which tools write box by box."""

import re
import unicodedata
from collections.abc import Iterator

from coupdate.sources.diagrams.boxes import (
    Box,
    Page,
    Text,
    box_of,
    composed,
    looks_like_code,
    shows_members,
    title_in,
)
from coupdate.sources.diagrams.packed import Element

# The groups in which Graphviz, Mermaid and PlantUML keep one box, and those of their arrows.
_BOX = re.compile(r"\b(?:node|classGroup|entity)\b|^elem_")
_NO_BOX = re.compile(r"\b(?:edge|edgeLabels?|edgeTerminals|link|cluster)\b|^link_")
_TYPED = re.compile(r"^[-+#~] ?\w|^\w+(?:\(.*\))? ?: ?\w\S*$")
_BLOCKS = ("div", "p", "br", "tr", "li", "hr")


def read_svg(root: Element) -> Page:
    kind = (root.attributes.get("data-diagram-type") or root.attributes.get("aria-roledescription", "")).lower()
    if kind and not kind.startswith("class"):
        return []
    boxes: list[Box] = []
    loose: list[Text] = []
    for group, lines in _groups(root):
        if not group:
            loose += lines
        elif box := box_of(_without_icon(lines)):
            boxes.append(box)
    # The messages of a sequence diagram look like methods too, but have neither a visibility nor a type.
    is_typed = sum(bool(_TYPED.search(composed(line.text))) for line in loose) >= 2
    boxes += _in_order(loose) if kind or is_typed else []
    return boxes if kind or shows_members(boxes) else []


def words_in(root: Element) -> set[str]:
    """Of the text that is drawn."""
    texts = (unicodedata.normalize("NFC", _text(element)) for element in root.each("text", "foreignObject"))
    return {word for text in texts for word in re.findall(r"\w+", text)}


def _groups(element: Element) -> Iterator[tuple[bool, list[Text]]]:
    """Runs of lines, each with whether it is one box."""
    marks = element.attributes.get("class") or element.attributes.get("id", "") if element.tag == "g" else ""
    if _BOX.search(marks):
        yield True, [line for _, lines in _inside(element) for line in lines]
    elif not _NO_BOX.search(marks):
        yield from _inside(element)


def _inside(element: Element) -> Iterator[tuple[bool, list[Text]]]:
    """Pieces of text at one height are one line in several fonts. A switch has the same text twice."""
    row: list[Element] = []
    for child in [*element.children[: 1 if element.tag == "switch" else None], Element("", {}, 0)]:
        height = child.attributes.get("y") if child.tag == "text" and "transform" not in child.attributes else None
        if row and not (height and height == row[0].attributes.get("y") and len(row[0].text.strip()) > 1):
            text = "".join(map(_text, row))
            yield False, [Text(line.strip(), row[0].line) for line in text.split("\n") if line.strip()]
            row = []
        if child.tag in ("text", "foreignObject"):
            row.append(child)
        elif child.tag not in ("defs", "metadata", "style"):
            yield from _groups(child) if child.content else ()


def _text(element: Element) -> str:
    inner = "".join(one.replace("\n", " ") if isinstance(one, str) else _text(one) for one in element.content)
    starts_line = element.tag == "tspan" and ("y" in element.attributes or "dy" in element.attributes)
    return f"\n{inner}\n" if element.tag in _BLOCKS else f"\n{inner}" if starts_line else inner


def _without_icon(lines: list[Text]) -> list[Text]:
    return lines[1:] if len(lines) > 1 and len(lines[0].text) == 1 else lines


def _in_order(lines: list[Text]) -> list[Box]:
    """Without groups, a capitalised word starts a box. One in capitals alone is more often a constant."""
    boxes: list[Box] = []
    for at in lines:
        title = None if looks_like_code(at.text) else title_in(at)
        if title and title.name[0].isupper() and " " not in title.name and not (boxes and title.name.isupper()):
            boxes.append(Box(title))
        elif boxes:
            boxes[-1].add(at)
    return boxes
