"""Lays files out as rectangles inside those of their folders."""

import posixpath
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import squarify

from coupdate.explore.memory import Rows

WIDTH, HEIGHT = 900, 420  # about the pixels that it is drawn in
_HEADING, _GAP = 18, 2


class Box(NamedTuple):
    x: float
    y: float
    x2: float
    y2: float


def lay_out(rows: Rows, size: str) -> tuple[Rows, Rows]:
    """The folders, and the rows by their `file`, each with its corners. Areas follow the column `size`."""
    held: dict[str, dict[str, float]] = defaultdict(dict)
    for row in rows:
        held[posixpath.dirname(row["file"])][row["file"]] = max(row[size] or 0, 1)
    folders: Rows = []
    files: dict[str, Box] = {}
    for folder, box in _divide({name: sum(own.values()) for name, own in held.items()}, Box(0, 0, WIDTH, HEIGHT)):
        gap = min(_GAP, (box.x2 - box.x) / 4, (box.y2 - box.y) / 4)
        is_headed = box.y2 - box.y > 3 * _HEADING
        folders += [{"folder": f"{folder or '.'}/", **box._asdict()}] * is_headed
        inside = Box(box.x + gap, box.y + (_HEADING if is_headed else gap), box.x2 - gap, box.y2 - gap)
        files |= dict(_divide(held[folder], inside))
    return folders, [row | files[row["file"]]._asdict() for row in rows]


def _divide(sizes: Mapping[str, float], box: Box) -> list[tuple[str, Box]]:
    names, sides = sorted(sizes, key=lambda name: (-sizes[name], name)), (box.x2 - box.x, box.y2 - box.y)
    found = squarify.squarify(squarify.normalize_sizes([sizes[name] for name in names], *sides), box.x, box.y, *sides)
    boxes = (Box(one["x"], one["y"], one["x"] + one["dx"], one["y"] + one["dy"]) for one in found)
    return list(zip(names, boxes, strict=True))
