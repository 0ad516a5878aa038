"""Measures the ink itself: straight lines and how they meet, text, marks and tones."""

from typing import NamedTuple

import numpy as np

from coupdate.diagrams.arrays import Mask, Runs, find_runs
from coupdate.diagrams.features.blobs import Blobs, distances, find_blobs
from coupdate.diagrams.features.page import Page, closed, opened, spread, square
from coupdate.diagrams.features.sheet import Sheet

MAX_COMPARED = 300  # Pairwise comparisons take only so many, which bounds their cost.
# Which of the arms left (1), right (2), up (4) and down (8) a junction has.
JUNCTIONS = {
    "corner": (5, 6, 9, 10),
    "tee right": (14,),
    "tee left": (13,),
    "tee up": (7,),
    "tee down": (11,),
    "cross": (15,),
}


class Strokes(NamedTuple):
    """The ink, sorted."""

    level: Mask
    upright: Mask
    rest: Mask
    marks: Blobs  # the rest, with neighbouring letters joined, the largest first


def find_strokes(page: Page) -> Strokes:
    level, upright = opened(page.ink, 1, 7), opened(page.ink, page.width, 7)
    level &= ~opened(level, page.width, 2)  # Blurred small text is a thick bar, not a line.
    rest = page.ink & ~(level | upright)
    marks = find_blobs(closed(rest, 1, 3), page.width)
    return Strokes(level, upright, rest, marks.take(np.argsort(-marks.area, kind="stable")))


def long_lines(level: Mask, width: int, most: int) -> Runs:
    """The top edges of the first level lines that are long enough to rule a box."""
    starts, ends = find_runs(level)
    top_edge = ~level.take((starts + ends) // 2 - width, mode="clip") & (ends - starts >= 24)
    return Runs(starts[top_edge][:most], ends[top_edge][:most])


def measure_strokes(sheet: Sheet, page: Page, strokes: Strokes, nodes: Blobs) -> None:
    width, ink = page.width, page.ink
    level, upright, rest, marks = strokes
    total = np.count_nonzero(ink)
    sheet.share("ink", total, len(ink))
    sheet.share("level ink", np.count_nonzero(level), total)
    sheet.share("upright ink", np.count_nonzero(upright), total)
    sheet.size("page width", width / 8)
    sheet.size("page height", page.height / 8)
    sheet.share("page shape", width**2, (width + page.height) ** 2)
    _measure_junctions(sheet, page, level, upright)
    _measure_level_lines(sheet, page, level, upright)
    _measure_upright_lines(sheet, page, upright, rest)
    _measure_marks(sheet, page, marks, nodes)
    _measure_tones(sheet, page)


def _measure_junctions(sheet: Sheet, page: Page, level: Mask, upright: Mask) -> None:
    width = page.width
    level, upright = spread(level, width, 1, np.logical_or), spread(upright, 1, 1, np.logical_or)
    both = level & upright
    at = np.flatnonzero(both[width:] & ~both[:-width] & ~both[width - 1 : -1]) + 2 * width + 1
    arms = sum(
        bit * lines.take(at + 7 * step, mode="clip")
        for bit, lines, step in ((1, level, -1), (2, level, 1), (4, upright, -width), (8, upright, width))
    )
    counts = np.bincount(arms, minlength=16)
    for name, codes in JUNCTIONS.items():
        sheet.size(f"{name} count", counts[list(codes)].sum())
        sheet.share(f"{name} share", counts[list(codes)].sum(), len(at))
    sheet.share("paired tees", min(counts[13], counts[14]), len(at))


def _measure_level_lines(sheet: Sheet, page: Page, level: Mask, upright: Mask) -> None:
    """Lines of one extent, one under another, show compartments even if a border is broken."""
    width = page.width
    starts, ends = long_lines(level, width, MAX_COMPARED)
    left, right, row = (x.astype(np.int16) for x in (starts % width, ends % width, starts // width))
    drop = row - row[:, None]
    twins = (np.abs(left[:, None] - left) <= 3) & (np.abs(right[:, None] - right) <= 3)
    family = twins.sum(axis=1)
    count = len(starts)
    sheet.size("level lines", count)
    sheet.typical("level length", ends - starts)
    for name, low, high in (("single", 1, 1), ("pair", 2, 2), ("three or four", 3, 4), ("many", 5, count)):
        sheet.tally(f"level {name}", (family >= low) & (family <= high), count)
    sheet.tally("level close twin", (twins & (drop > 2) & (drop < 14)).any(axis=1), count)
    sheet.tally("level across the page", ends - starts > 0.7 * width, count)
    walls = spread(upright, 1, 2, np.logical_or)
    held = [walls.take(at + step * width, mode="clip") for at in (starts, ends) for step in (-4, 4)]
    sheet.tally("divider", np.logical_and.reduce(held), count)
    sheet.tally("level loose", ~np.logical_or.reduce(held), count)


def _measure_upright_lines(sheet: Sheet, page: Page, upright: Mask, rest: Mask) -> None:
    """Long upright lines, dashed or not, are the lifelines of sequence diagrams."""
    width, height = page.width, page.height
    alone = rest.copy()
    alone[3:-3] &= ~rest[:-6] & ~rest[6:]
    joined = opened(closed(alone | upright, width, 4), width, 20)
    for name, lines in (("solid", upright), ("dashed", joined & ~upright), ("joined", joined)):
        cover = lines.view(np.uint8).reshape(height, width).sum(axis=0, dtype=np.uint16) / height
        for share in (0.2, 0.45, 0.75):
            over = cover > share
            sheet.size(f"{name} columns over {share}", np.count_nonzero(over[1:] & ~over[:-1]))
    sheet.share("dashed upright ink", np.count_nonzero(joined & alone), np.count_nonzero(page.ink))


def _measure_marks(sheet: Sheet, page: Page, marks: Blobs, nodes: Blobs) -> None:
    """Text, slanting lines and solid arrowheads."""
    marks = marks.take(slice(MAX_COMPARED))
    width, height = marks.width, marks.height
    density = marks.area / (width * height)
    gap = distances(marks, nodes).min(axis=1, initial=99)
    text = (height >= 4) & (height < 22) & (width > 1.6 * height) & (density > 0.35)
    compact = (height >= 5) & (height < 20) & (width >= 3) & (width <= 1.6 * height)
    slanting = (np.maximum(width, height) > 25) & (height > 8) & (density < 0.25)
    words, among = marks.take(text), int(np.count_nonzero(text))
    sheet.size("texts", among)
    sheet.typical("text height", words.height)
    sheet.typical("text width", words.width)
    sheet.share("text area", words.area.sum(), len(page.ink))
    sheet.tally("text in the open", text & (gap > -3), among)
    sheet.tally("slanting", slanting, among)
    sheet.tally("dash", (height < 4) & (width > 20), among)
    sheet.tally("compact in a node", compact & (gap < -3), among)
    sheet.tally("compact at a node", compact & (gap >= -3) & (gap < 10), among)
    sheet.tally("compact in the open", compact & (gap >= 10), among)
    sheet.tally("paragraph", (height >= 22) & (density > 0.35), among)
    left, top, right, bottom, _ = (column.astype(np.int16) for column in words)
    next_line = np.abs(top - bottom[:, None] - 5) <= 7
    flush = next_line & (np.abs(left[:, None] - left) <= 2)
    centred = next_line & (np.abs((left + right)[:, None] - left - right) <= 4)
    sheet.tally("text flush", flush.any(axis=1), among)
    sheet.tally("text listed", flush.any(axis=1) & flush.any(axis=0), among)
    sheet.tally("text centred", (centred & ~flush).any(axis=1), among)
    sheet.tally("text in a row", (np.abs(top[:, None] - top) <= 1).sum(axis=1) > 2, among)

    solid = find_blobs(square(page.grey < 150, page.width, 1, np.logical_and), page.width)
    solid = solid.take(np.flatnonzero(solid.area > 3)[:MAX_COMPARED])
    gap = distances(solid, nodes).min(axis=1, initial=99)
    longest, count = np.maximum(solid.width, solid.height), len(nodes.area)
    sheet.tally("solid head", (longest < 12) & (gap >= 0) & (gap < 10), count)
    sheet.tally("solid in a node", (longest < 16) & (gap < 0), count)
    sheet.tally("solid in the open", (longest < 12) & (gap >= 10), count)
    disc = (np.abs(solid.width - solid.height) < 2) & (solid.area > 0.65 * longest**2)
    sheet.size("discs", np.count_nonzero(disc & (longest > 6) & (longest < 30) & (gap > 0)))


def _measure_tones(sheet: Sheet, page: Page) -> None:
    """Photographs and artwork have many tones and soft edges."""
    sample = page.grey[:-1:13].astype(np.int16)
    counts = np.sort(np.bincount(sample // 8, minlength=32))
    steps = np.abs(sample - page.grey[1::13])
    sheet.share("commonest tone", counts[-1] ** 2, len(sample) ** 2)
    sheet.share("rarer tones", counts[:-3].sum(), len(sample))
    sheet.share("off the paper", np.count_nonzero(np.abs(sample - page.paper) > 8), len(sample))
    sheet.share("dark tones", np.count_nonzero(sample < 128), len(sample))
    sheet.share("soft steps", np.count_nonzero((steps > 2) & (steps < 16)), len(sample))
    sheet.share("hard steps", np.count_nonzero(steps > 60), len(sample))
