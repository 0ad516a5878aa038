"""Cells are the areas that ink encloses. Their outlines and contents tell most of the notation."""

from dataclasses import dataclass

import numpy as np

from coupdate.diagrams.arrays import Floats, Ints, Mask, find_runs
from coupdate.diagrams.features.blobs import Blobs, label_runs
from coupdate.diagrams.features.page import Page

MAX_CELLS = 400
HEIGHTS = np.array([0, 0.1, 0.25, 0.5, 0.75, 0.9, 1])  # where an outline is sampled
_FROM_MIDDLE = np.abs(2 * HEIGHTS - 1)
_NONE = 0 * HEIGHTS
# How far each shape's left and right sides lie inside its bounds, as shares of its width.
OUTLINES = {
    "rectangle": (_NONE, _NONE),
    "ellipse": ((1 - np.sqrt(1 - 0.9 * _FROM_MIDDLE**2)) / 2,) * 2,
    "diamond": (0.47 * _FROM_MIDDLE,) * 2,
    "slanted": (0.2 * (1 - HEIGHTS), 0.2 * HEIGHTS),
    "up": (0.45 * (1 - HEIGHTS),) * 2,
    "down": (0.45 * HEIGHTS,) * 2,
    "left": (0.9 * _FROM_MIDDLE, _NONE),
    "right": (_NONE, 0.9 * _FROM_MIDDLE),
}
_OUTLINES = np.array([np.concatenate(sides) for sides in OUTLINES.values()])


@dataclass
class Cells:
    bounds: Blobs
    fill: Floats  # share of the bounds inside the outline
    straight: Floats  # share of the two sides that lies on the bounds
    corners: Ints  # pixels cut off at top left, bottom left, top right and bottom right
    outline: Ints  # index into OUTLINES, or -1 if none fits
    tone: Ints
    lines: Ints  # of text
    left_margin: Floats
    right_margin: Floats
    top_margin: Ints
    bottom_margin: Ints
    corner_mark: Mask  # something in the top right corner alone, like a component's icon
    notched: Mask  # the left side is cut into, as by an older component's tabs

    def shaped(self, *names: str) -> Mask:
        return np.array([name in names for name in (*OUTLINES, None)])[self.outline]


def find_cells(page: Page) -> Cells:
    width = page.width
    blank = ~page.ink
    blank[width - 1 :: width] = False
    runs = find_runs(blank)
    labels, parts = label_runs(runs, width, diagonal=False)
    kept = np.flatnonzero((parts.area >= 14) & (parts.top > 0) & (parts.width >= 3))
    kept = np.sort(kept[np.argsort(-parts.area[kept], kind="stable")[:MAX_CELLS]])
    bounds = parts.take(kept)
    count, heights = len(kept), bounds.height
    numbers = np.full(len(parts.area), -1, np.int16)
    numbers[kept] = np.arange(count)
    order = np.flatnonzero(numbers[labels] >= 0)
    order = order[np.argsort(numbers[labels[order]], kind="stable")]
    starts, ends = runs.starts[order], runs.ends[order]

    # From here on there is one entry for each row of each cell, with its first and last run.
    first = np.flatnonzero(np.diff(labels[order] * page.height + starts // width, prepend=-1))
    last = np.append(first, len(starts))[1:] - 1
    cell = np.repeat(np.arange(count), heights)
    top_row = np.cumsum(heights) - heights
    depth = np.arange(len(cell)) - top_row[cell]
    left = starts[first] % width - bounds.left[cell]
    right = bounds.right[cell] - ends[last] % width
    written = last > first
    before, after = ends[first] - starts[first] + left, ends[last] - starts[last] + right

    def total(values: Ints | Mask) -> Floats:
        return np.bincount(cell, values, count).astype(np.float64)

    def least(values: Ints) -> Ints:
        return np.minimum.reduceat(np.where(written, values, heights[cell]), top_row)

    sampled = top_row[:, None] + np.rint(HEIGHTS * (heights[:, None] - 1)).astype(np.intp)
    insets = np.hstack([left[sampled], right[sampled]])
    misfit = np.abs((insets / bounds.width[:, None])[:, None] - _OUTLINES).mean(axis=2)
    written_rows = np.maximum(1, total(written))
    marked = written & (depth < 22) & (after < 12)
    line_starts = written[2:] & written[1:-1] & ~written[:-2]
    middle = first[sampled[:, 3]]
    return Cells(
        bounds=bounds,
        fill=1 - total(left + right) / (bounds.width * heights),
        straight=(total(left <= 1) + total(right <= 1)) / (2 * heights),
        corners=insets[:, [0, 6, 7, 13]],
        outline=np.where(misfit.min(axis=1) < 0.06 + 0.4 / bounds.width, misfit.argmin(axis=1), -1),
        tone=page.grey[(starts[middle] + ends[middle]) // 2].astype(np.intp),
        lines=np.bincount(cell[2:][line_starts], minlength=count),
        left_margin=total(before * written) / written_rows,
        right_margin=total(after * written) / written_rows,
        top_margin=least(depth),
        bottom_margin=least(heights[cell] - 1 - depth),
        corner_mark=total(marked & (before > 0.6 * bounds.width[cell])) >= 3,
        notched=(total((left > 3) & (left < 22)) > 7) & (total(right > 1) < 3) & (left[top_row] < 2),
    )
