"""Line pixels, segments and rectangles (section 4), in time linear in the pixels."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from coupdate.diagrams.arrays import Bytes, Floats, Ints, Mask, find_runs, ranges

CONTRAST = 80
MAX_GAP = 5
MIN_DENSITY = 0.8
MIN_SIDE = 10
_TILE = 32


class Rectangle(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def holds(self, other: "Rectangle") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


@dataclass(frozen=True)
class Segments:
    """A segment's index is its ID: by first pixel in reading order, the vertical one first."""

    x: Ints
    y: Ints
    length: Ints
    vertical: Mask
    density: Floats

    @property
    def last(self) -> tuple[Ints, Ints]:
        """The x and y of the other end."""
        return self.x + (self.length - 1) * ~self.vertical, self.y + (self.length - 1) * self.vertical

    @property
    def continuous(self) -> Mask:
        return self.density >= MIN_DENSITY


@dataclass(frozen=True)
class Geometry:
    segments: Segments
    primary: list[Rectangle]
    secondary: list[Rectangle]


def analyse(grey: Bytes) -> Geometry:
    segments = find_segments(line_pixels(grey))
    sides = np.flatnonzero(segments.continuous & (segments.length >= MIN_SIDE))
    rectangles = set(_rectangles(segments, connections(segments, sides, grey.shape)))
    primary = _primary(rectangles)
    return Geometry(segments, sorted(primary), sorted(rectangles - primary))


def line_pixels(grey: Bytes) -> Mask:
    """Those with a horizontal or vertical neighbour at least 80 levels lighter."""
    lightest = grey.copy()
    for pixels, best in ((grey, lightest), (grey.T, lightest.T)):
        np.maximum(best[1:], pixels[:-1], out=best[1:])
        np.maximum(best[:-1], pixels[1:], out=best[:-1])
    return lightest - grey >= CONTRAST


def _along_rows(lines: Mask) -> tuple[Ints, Ints, Ints, Ints]:
    """Row, first column, length and number of line pixels of each segment. One pixel is no segment."""
    padded = np.pad(lines, ((0, 0), (0, MAX_GAP + 1)))
    starts, ends = find_runs(padded.ravel())
    first = np.flatnonzero(starts - np.append(-MAX_GAP - 1, ends)[:-1] > MAX_GAP)
    length = np.maximum.reduceat(ends, first) - starts[first]
    pixels = np.add.reduceat(ends - starts, first)
    row, column = np.divmod(starts[first], padded.shape[1])
    kept = length > 1
    return row[kept], column[kept], length[kept], pixels[kept]


def find_segments(lines: Mask) -> Segments:
    column, row, *sizes = _along_rows(lines.T)
    y, x, length, pixels = map(np.concatenate, zip((row, column, *sizes), _along_rows(lines), strict=True))
    order = np.argsort(y * lines.shape[1] + x, kind="stable")
    return Segments(x[order], y[order], length[order], order < len(row), (pixels / length)[order])


def connections(segments: Segments, ids: Ints, shape: tuple[int, ...]) -> dict[int, set[int]]:
    """Which of these segments meet at right angles: an end on the other (L or T), or two ends that are close.

    Segments that only cross are not connected.
    """
    reach = MAX_GAP - 1
    width = shape[1] + 2 * reach
    first, last = ((y + reach) * width + x + reach for x, y in ((segments.x, segments.y), segments.last))
    near = [dy * width + dx for dy, dx in product(range(-reach, reach + 1), repeat=2) if dx**2 + dy**2 < MAX_GAP**2]
    linked = defaultdict(set)
    for vertical, step in ((True, width), (False, 1)):
        these, others = ids[segments.vertical[ids] == vertical], ids[segments.vertical[ids] != vertical]
        lengths = segments.length[these]
        owner = np.full((shape[0] + 2 * reach) * width, -1, np.int32)
        owner[np.repeat(first[these], lengths) + step * ranges(0 * lengths, lengths)] = np.repeat(these, lengths)
        ends, seekers = np.append(first[others], last[others]), np.tile(others, 2)
        for offset in near if vertical else [0]:  # Closeness is symmetric, so one pass finds it.
            at = ends + offset
            found = owner[at]
            meets = (found >= 0) & ((offset == 0) | (first[found] == at) | (last[found] == at))
            for one, other in zip(seekers[meets].tolist(), found[meets].tolist(), strict=True):
                linked[one].add(other)
                linked[other].add(one)
    return linked


def _rectangles(segments: Segments, linked: dict[int, set[int]]) -> Iterator[Rectangle]:
    """The paper's automaton: four cyclically connected segments with ascending IDs, the first one vertical."""
    x, y, (_, last_y) = segments.x, segments.y, segments.last
    for top in (segment for segment in linked if not segments.vertical[segment]):
        # Only the few sides that reach below the top can close a rectangle, which keeps the search linear.
        firsts = [side for side in linked[top] if side < top and last_y[side] > y[top] + MAX_GAP]
        for first, third in product(firsts, (side for side in linked[top] if side > top)):
            left, right = sorted((int(x[first]), int(x[third])))
            for bottom in linked[first] & linked[third]:
                # The two borders of one thick line enclose nothing.
                if bottom > third and min(right - left, y[bottom] - y[top]) + 1 >= MIN_SIDE:
                    yield Rectangle(left, int(y[top]), right, int(y[bottom]))


def _primary(rectangles: set[Rectangle]) -> set[Rectangle]:
    """Those inside no other. Each is compared only with the larger ones that cover its corner's tile."""
    covering: dict[tuple[int, int], list[Rectangle]] = defaultdict(list)
    primary = set()
    for box in sorted(rectangles, key=lambda box: (box.left - box.right) * (box.bottom - box.top)):
        left, top, right, bottom = (side // _TILE for side in box)
        if not any(other.holds(box) for other in covering[left, top]):
            primary.add(box)
            for tile in product(range(left, right + 1), range(top, bottom + 1)):
                covering[tile].append(box)
    return primary
