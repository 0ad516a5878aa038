"""Reads the classes of a UMLet file."""

import re

from coupdate.sources.diagrams.boxes import Page, Text, box_of, shows_members
from coupdate.sources.diagrams.packed import Element

_CLASS = re.compile(r"UMLClass|UMLInterface|.*\.Class")  # before version 13 the type was a Java class
_SETTING = re.compile(r"//|[a-z_]+=\S*$|(?:template|customdrawing|style)=|\{?inner ?class\}?$|draw[A-Z]\w+\(\d")
_CLASS_ARROW = re.compile(r"lt=(?:<<|.*>>)")


def read_umlet(root: Element) -> Page:
    boxes, has_class_arrow = [], False
    for element in root.each("element"):
        kind = next((one.text.strip() for one in element.each("id", "type")), "")
        for panel in element.each("panel_attributes"):
            lines = [Text(text.strip(), line) for line, text in enumerate(panel.text.split("\n"), panel.line)]
            has_class_arrow |= any(_CLASS_ARROW.match(one.text) for one in lines)
            shown = (_unstyled(one) for one in lines if not _SETTING.match(one.text))
            if _CLASS.fullmatch(kind) and (box := box_of(shown)):
                boxes.append(box)
    return boxes if has_class_arrow or shows_members(boxes) else []


def _unstyled(line: Text) -> Text:
    """A line between slashes is in italics, one between underscores is underlined, and one between stars is bold."""
    found = re.fullmatch(r"([/_*])(.+)\1", line.text)
    return line._replace(text=found[2]) if found else line
