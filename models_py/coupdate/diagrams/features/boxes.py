"""What the cells add up to: classes with compartments, plain boxes, other nodes and arrowheads."""

import numpy as np

from coupdate.diagrams.arrays import Mask
from coupdate.diagrams.features.blobs import Blobs, distances
from coupdate.diagrams.features.cells import Cells
from coupdate.diagrams.features.page import Page
from coupdate.diagrams.features.sheet import Sheet


def measure_boxes(sheet: Sheet, page: Page, cells: Cells) -> Blobs:
    """Measure the boxes, and return the bounds of those that hold no other."""
    bounds = cells.bounds
    width, height = bounds.width, bounds.height
    boxy = (width >= 18) & (cells.fill > 0.7) & (cells.straight > 0.45) & ~cells.shaped("ellipse")
    large = (width >= 22) & (height >= 10)
    at = np.flatnonzero(boxy)
    left, top, right, bottom, _ = (column.astype(np.int16) for column in bounds.take(at))

    def alike(sides: np.ndarray) -> Mask:
        return np.asarray(np.abs(sides[:, None] - sides) <= 3)

    def any_of(pairs: Mask, axis: int) -> Mask:
        found = np.zeros(len(boxy), bool)
        found[at] = pairs.any(axis=axis)
        return found

    touches = np.abs(top - bottom[:, None] - 3) <= 3
    over = touches & alike(left) & alike(right)
    beside = (np.abs(left - right[:, None] - 2) <= 2) & alike(top) & alike(bottom)
    holds = (left[:, None] < left) & (right[:, None] > right) & (top[:, None] < top)
    holds &= (bottom[:, None] > bottom) & large[at]
    has_below, has_above, container = any_of(over, 1), any_of(over, 0), any_of(holds, 1)
    in_row = any_of(beside, 0) | any_of(beside, 1)
    head, body = has_below & ~has_above & ~in_row, has_above & ~in_row
    plain = boxy & large & ~has_below & ~has_above & ~in_row & ~container
    written = cells.lines > 0
    slack = cells.right_margin - cells.left_margin
    centred = written & (np.abs(slack) < 4 + 0.08 * width)
    flush = written & (slack > 3) & (cells.left_margin < 16)
    title = head & written & (cells.lines <= 3) & (height < 60)
    second = any_of(over & head[at, None], 0)
    rounded = cells.corners.min(axis=1) >= 2
    nodes = large & ~container & ~has_above
    among = int(np.count_nonzero(nodes))
    groups = {
        "head": head,
        "title": title,
        "centred title": title & centred,
        "title over a list": any_of(over & title[at, None] & flush[at], 1),
        "title over a taller list": any_of(over & title[at, None] & (cells.lines[at] > 1), 1),
        "title over nothing": any_of(over & title[at, None] & ~written[at], 1),
        "rounded head": head & (cells.corners[:, [0, 2]].min(axis=1) >= 3),
        "two compartments": second & ~has_below,
        "three compartments": any_of(over & second[at, None], 0) & ~has_below,
        "more compartments": body & has_below & ~second,
        "empty compartment": body & ~written & (height < 22) & (height > 2),
        "listing compartment": body & flush,
        "centred compartment": body & centred & ~flush,
        "table cell": in_row,
        "container": container,
        "contained": any_of(holds, 0) & nodes,
        "plain": plain,
        "plain empty": plain & ~written,
        "plain centred": plain & centred,
        "plain one line": plain & (cells.lines == 1),
        "plain listing": plain & flush & (cells.lines > 1),
        "plain written high": plain & written & (cells.bottom_margin > 2 * cells.top_margin + 4),
        "plain rounded": plain & rounded,
        "plain wide": plain & (width > 7 * height),
        "note": plain & (cells.corners[:, 2] > 4) & (cells.corners[:, [0, 1, 3]].max(axis=1) < 2),
        "corner mark": boxy & large & cells.corner_mark & ~has_above,
        "notched": large & cells.notched,
        "ellipse": large & cells.shaped("ellipse"),
        "pill": large & ~boxy & rounded & cells.shaped("rectangle"),
        "diamond": (width > 14) & (height > 12) & cells.shaped("diamond"),
        "slanted": large & cells.shaped("slanted") & (cells.corners[:, [0, 3]].min(axis=1) > 3),
        "shapeless": large & (cells.outline < 0),
        "upright bar": (width < 16) & (height > 2 * width + 4) & (cells.fill > 0.85),
        "tinted": nodes & (np.abs(cells.tone - page.paper) > 8),
        "in the top row": nodes & (bounds.top < bounds.top[nodes & written].min(initial=9999) + 8),
    }
    for name, group in groups.items():
        sheet.tally(name, group, among)
    sheet.size("nodes", among)
    area = width * height
    for name, group in (("stacked", head | body), ("plain", plain), ("table", in_row)):
        sheet.share(f"{name} area", area[group].sum(), len(page.ink))
        sheet.share(f"{name} text", cells.lines[group].sum(), cells.lines[large].sum())
    sheet.share("largest box", area[boxy].max(initial=0), len(page.ink))
    for name, group in (("head", head), ("body", body), ("plain", plain)):
        sheet.typical(f"{name} width", width[group])
        sheet.typical(f"{name} height", height[group])
        sheet.typical(f"{name} lines", cells.lines[group])
        sheet.typical(f"{name} left margin", cells.left_margin[group & written])
    sheet.typical("plain top margin", cells.top_margin[plain & written])
    sheet.typical("plain corner", cells.corners[plain].min(axis=1))
    leaves = bounds.take((large | body) & ~container & ((cells.outline >= 0) | boxy))
    _measure_small(sheet, page, cells, leaves, among)
    return leaves


def _measure_small(sheet: Sheet, page: Page, cells: Cells, nodes: Blobs, among: int) -> None:
    """Hollow arrowheads, ports, interface balls and icons, by where they lie."""
    width, height = cells.bounds.width, cells.bounds.height
    small = (width < 24) & (height < 24) & (height > 3)
    gaps = np.full(len(small), 99)
    gaps[small] = distances(cells.bounds.take(small), nodes).min(axis=1, initial=99)
    pale = cells.tone > page.paper - 70
    at_node = (gaps >= -2) & (gaps <= 8)
    shapes = {
        "triangle": cells.shaped("up", "down", "left", "right") & pale,
        "upward triangle": cells.shaped("up") & pale,
        "tilted head": (cells.outline < 0) & (cells.fill > 0.4) & (cells.fill < 0.7) & pale,
        "small diamond": cells.shaped("diamond") & pale,
        "ball": cells.shaped("ellipse") & (np.abs(width - height) < 3) & (width > 6),
        "small square": (cells.fill > 0.93) & (np.abs(width - height) < 4),
        "dark": ~pale,
    }
    for name, shape in shapes.items():
        sheet.tally(f"{name} at a node", small & shape & at_node, among)
        sheet.size(f"{name} in the open", np.count_nonzero(small & shape & (gaps > 8)))
        sheet.size(f"{name} in a node", np.count_nonzero(small & shape & (gaps < -2)))
