"""Groups the lines of text in a picture into classes: those between the same two walls are in one box."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from coupdate.diagrams.ocr import TextLine
from coupdate.sources.diagrams.boxes import Page, Text, box_of

_CONTRAST = 12  # the least step of grey that is an edge
_SLACK = 3  # pixels by which two lines may disagree on where a wall is
_TALL = 0.7  # of a line's height; no letter or icon is as tall
_ICONS = re.compile(r"^(?:(?:[^-\w(<«.…]|\w\s)\s*)+(?=[^\W\d]\w)")
_EMPTY_BRACKETS = re.compile(r"(?<=[a-z])0(?=\s*(?::|$))")  # they look like a zero


@dataclass
class _Frame:
    left: int
    right: int
    lines: list[TextLine]


def read_boxes(picture: Image.Image, lines: Sequence[TextLine]) -> Page:
    """`picture` is in grey. A wall is a ruled line, or the edge of a shaded area."""
    edges = np.abs(np.diff(np.asarray(picture, np.int16))) > _CONTRAST
    frames: list[_Frame] = []
    for line in sorted(lines, key=lambda line: line.top):
        if not (walls := _walls(edges, line)):
            continue
        above = next((frame for frame in reversed(frames) if _holds(edges, frame, line)), None)
        if above:
            above.lines.append(line)
        else:
            frames.append(_Frame(*walls, [line]))
    boxes = (box_of(_rows(frame.lines)) for frame in frames)
    # A word that only lies between two boxes is the label of an arrow.
    return [box for box in boxes if box and (box.members or box.title.name[0].isupper())]


def _walls(edges: NDArray[np.bool_], line: TextLine) -> tuple[int, int] | None:
    """The nearest tall edges on either side. The line's box may reach a little over them."""
    height, middle = line.bottom - line.top, (line.top + line.bottom) // 2
    upwards, downwards = edges[max(middle - height, 0) : middle][::-1], edges[middle : middle + height]
    is_wall = sum(np.logical_and.accumulate(rows).sum(axis=0) for rows in (upwards, downwards)) >= height * _TALL
    inset = min(height, line.right - line.left) // 2
    columns = np.flatnonzero(is_wall)
    before, after = columns[columns <= line.left + inset], columns[columns >= line.right - inset]
    return (int(before[-1]), int(after[0])) if len(before) and len(after) else None


def _holds(edges: NDArray[np.bool_], frame: _Frame, line: TextLine) -> bool:
    """Whether the frame's walls run on down to the line, and it is in no inner box."""
    middle, start = (line.top + line.bottom) // 2, (frame.lines[-1].top + frame.lines[-1].bottom) // 2
    if not frame.left < (line.left + line.right) // 2 < frame.right:
        return False
    sides = (edges[start : middle + 1, max(x - _SLACK, 0) : x + _SLACK + 1] for x in (frame.left, frame.right))
    if not all((~side.any(axis=1)).sum() <= _SLACK for side in sides):
        return False
    left, right = _walls(edges, line) or (frame.left, frame.right)
    return min(left - frame.left, frame.right - right) <= _SLACK  # a box may be divided into columns


def _rows(lines: list[TextLine]) -> list[Text]:
    """Pieces of text side by side, such as a name and its type, are one line."""
    rows: list[list[TextLine]] = []
    for line in lines:
        if rows and abs(line.top + line.bottom - rows[-1][0].top - rows[-1][0].bottom) < (line.bottom - line.top) * 0.6:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [_joined(sorted(row, key=lambda line: line.left)) for row in rows]


def _joined(row: list[TextLine]) -> Text:
    words = [line for line in row if len(line.text) > 1] or row  # a lone letter is an icon
    area = words[0].left, min(one.top for one in words), words[-1].right, max(one.bottom for one in words)
    text = unicodedata.normalize("NFKC", " ".join(line.text for line in words))
    return Text(_EMPTY_BRACKETS.sub("()", _ICONS.sub("", text)), None, area)
