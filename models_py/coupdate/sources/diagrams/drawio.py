"""Reads the classes of a draw.io file, whose pages may be compressed."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from coupdate.sources.diagrams.boxes import Box, Page, Text, box_of, shows_members
from coupdate.sources.diagrams.exports import Size
from coupdate.sources.diagrams.packed import MAX_BYTES, Element, inflate, parse_xml

_BREAK = re.compile(r"(?i)</?(?:br|div|p|hr|tr|li|h\d)\b[^<>]*>")
_TAG = re.compile(r"<[^<>]*>")
_HOLDS_ROWS = re.compile(r"childLayout=(?:stack|table)Layout|shape=(?:table|partialRectangle)")
_NO_CLASS = re.compile(r"ellipse|rhombus|edgeLabel|shape=(?:note|folder|uml|cloud|cylinder|image)")
_CLASS_ARROW = re.compile(r"endArrow=block;(?:\w+=\w+;)*endFill=0|(?:start|end)Arrow=diamond")
_CLASS_ARROWS = 0.1  # of all arrows; in other diagrams one may look so by chance


@dataclass(eq=False)
class _Cell:
    id: str
    parent: str
    style: str
    lines: list[Text]
    x: float
    y: float
    width: float
    height: float


def read_drawio(root: Element) -> list[Page]:
    return [_page(model, has_lines) for model, has_lines in _models(root)]


def page_sizes(root: Element) -> list[Size]:
    """For each of `read_drawio`'s pages, the extent of its shapes and of the bends of its arrows."""
    return [_size(model) for model, _ in _models(root)]


def _models(root: Element) -> Iterator[tuple[Element, bool]]:
    """Each page, with whether its lines are those of the file."""
    room = MAX_BYTES
    for page in root.each("diagram", "mxGraphModel"):
        if page.children:
            yield page, True
        elif page.text.strip():
            content = inflate(page.text.strip(), room)
            room -= len(content)
            yield parse_xml(unquote(content)), False


def _shapes(model: Element) -> Iterator[tuple[Element, Element]]:
    """Each drawn cell, after the element that has its id and label: itself, or one that wraps it with more data."""
    hidden = set()  # a cell follows its parent, which may be a layer
    for element in model.each("mxCell", "object", "UserObject"):
        for shape in element.each("mxCell"):
            if shape.attributes.get("visible") == "0" or shape.attributes.get("parent") in hidden:
                hidden.add(element.attributes.get("id", "unnamed"))
            else:
                yield element, shape


def _size(model: Element) -> Size:
    origins = {"": (0.0, 0.0)}  # a cell follows its parent, and is placed from that one's corner
    points = []
    for element, shape in _shapes(model):
        cell = _cell(element, shape, has_lines=False)
        if cell.parent not in origins:
            continue
        left, top = origins[cell.parent]
        if shape.attributes.get("edge") == "1":
            for point in shape.each("mxPoint"):
                role = point.attributes.get("as", "bend")  # an end's point is not used once the end is attached
                if role != "offset" and role.removesuffix("Point") not in shape.attributes:
                    x, y = (_number(point.attributes.get(name, "")) for name in "xy")
                    points.append((left + x, top + y))
        else:
            origins[cell.id] = left, top = left + cell.x, top + cell.y
            points += [(left, top), (left + cell.width, top + cell.height)] if cell.width else []
    width, height = (max(axis) - min(axis) for axis in zip(*points or [(0, 0)], strict=True))
    return width, height


def _page(model: Element, has_lines: bool) -> Page:
    inside: dict[str, list[_Cell]] = defaultdict(list)
    arrows = []
    for element, shape in _shapes(model):
        if shape.attributes.get("vertex") == "1":
            cell = _cell(element, shape, has_lines)
            inside[cell.parent].append(cell)
        elif shape.attributes.get("edge") == "1":
            arrows.append(bool(_CLASS_ARROW.search(shape.attributes.get("style", ""))))
    for cells in inside.values():
        cells.sort(key=lambda cell: (cell.y, cell.x))
    tables = {cell.id for cells in inside.values() for cell in cells if _has_rows(cell, inside)}
    boxes = [box for parent, cells in inside.items() if parent not in tables for box in _boxes(cells, inside, tables)]
    return boxes if sum(arrows) > len(arrows) * _CLASS_ARROWS or shows_members(boxes) else []


def _cell(element: Element, shape: Element, has_lines: bool) -> _Cell:
    style = shape.attributes.get("style", "")
    label = element.attributes.get("label") or element.attributes.get("value", "")
    if "html=1" in style:
        label = html.unescape(_TAG.sub("", _BREAK.sub("\n", label)))
    lines = [Text(line, element.line if has_lines else None) for line in label.splitlines() if line.strip()]
    geometry = next(shape.each("mxGeometry"), shape).attributes
    x, y, width, height = (_number(geometry.get(name, "")) for name in ("x", "y", "width", "height"))
    return _Cell(
        element.attributes.get("id", "unnamed"), shape.attributes.get("parent", ""), style, lines, x, y, width, height
    )


def _number(text: str) -> float:
    return float(text) if re.fullmatch(r"-?\d{1,9}(?:\.\d+)?", text) else 0


def _has_rows(cell: _Cell, inside: dict[str, list[_Cell]]) -> bool:
    """A class holds rows of text, while a package or a lane holds shapes."""
    rows = inside.get(cell.id, [])
    is_text = all(row.style.startswith(("text", "line")) for row in rows)
    return bool(rows) and (bool(_HOLDS_ROWS.search(cell.style)) or (is_text and bool(cell.lines)))


def _boxes(cells: list[_Cell], inside: dict[str, list[_Cell]], tables: set[str]) -> Iterator[Box]:
    """Some people draw a class as rectangles, one right under the other."""
    stacks: list[list[Text]] = []
    ends: dict[tuple[int, int, int], list[Text]] = {}
    for cell in cells:
        if cell.id in tables:
            rows = (part for row in inside[cell.id] for part in (row, *inside.get(row.id, [])))
            stacks.append([*cell.lines, *(line for row in rows for line in row.lines)])
        elif cell.id not in inside and not _NO_CLASS.search(cell.style):
            column = round(cell.x), round(cell.width)
            if (stack := ends.pop((*column, round(cell.y)), None)) is None:
                stacks.append(stack := [])
            stack += cell.lines
            ends[*column, round(cell.y + cell.height)] = stack
    for box in filter(None, map(box_of, stacks)):
        if box.members or box.title.name[0].isupper():  # the others are labels
            yield box
