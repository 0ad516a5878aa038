"""Connected parts of a mask, found on its runs, which are far fewer than its pixels."""

from typing import NamedTuple

import numpy as np

from coupdate.diagrams.arrays import Ints, Mask, Runs, find_runs, ranges


class Blobs(NamedTuple):
    """Bounds (right and bottom exclusive) and pixel counts, one entry a part."""

    left: Ints
    top: Ints
    right: Ints
    bottom: Ints
    area: Ints

    @property
    def width(self) -> Ints:
        return self.right - self.left

    @property
    def height(self) -> Ints:
        return self.bottom - self.top

    def take(self, which: Ints | Mask | slice) -> "Blobs":
        return Blobs(*(column[which] for column in self))


def _flattened(parents: Ints) -> Ints:
    while not np.array_equal(higher := parents.take(parents), parents):
        parents = higher.take(higher)
    return parents


def _roots(runs: Runs, width: int, diagonal: bool) -> Ints:
    """The first run of each run's part. SciPy's graph search is slower here, and importing it costs 25 images."""
    starts, ends = runs
    first = np.searchsorted(ends, starts - width - diagonal, side="right")
    touching = np.searchsorted(starts, ends - width + diagonal) - first
    roots = _flattened(np.where(touching > 0, first, np.arange(len(starts))))
    # A run under several others joins their trees.
    joining = np.flatnonzero(touching > 1)
    extra = touching[joining] - 1
    some, others = roots[joining.repeat(extra)], roots[ranges(first[joining] + 1, extra)]
    while len(apart := np.flatnonzero(some != others)):
        low, high = np.minimum(some, others)[apart], np.maximum(some, others)[apart]
        np.minimum.at(roots, high, low)
        roots = _flattened(roots)
        some, others = roots[low], roots[high]
    return roots


def label_runs(runs: Runs, width: int, diagonal: bool) -> tuple[Ints, Blobs]:
    """The part that each run belongs to, and the parts."""
    starts, ends = runs
    if not len(starts):
        return starts, Blobs(starts, starts, starts, starts, starts)
    roots = _roots(runs, width, diagonal)
    heads = np.flatnonzero(roots == np.arange(len(roots)))
    numbers = np.empty_like(roots)
    numbers[heads] = np.arange(len(heads))
    labels, rows = numbers[roots], starts // width
    bounds = np.zeros((5, len(heads)), np.intp)
    bounds[0], bounds[1] = width, rows[heads]
    np.minimum.at(bounds[0], labels, starts - rows * width)
    np.maximum.at(bounds[2], labels, ends - rows * width)
    np.maximum.at(bounds[3], labels, rows + 1)
    np.add.at(bounds[4], labels, ends - starts)
    return labels, Blobs(*bounds)


def find_blobs(mask: Mask, width: int) -> Blobs:
    mask[width - 1 :: width] = False
    return label_runs(find_runs(mask), width, diagonal=True)[1]


def distances(some: Blobs, others: Blobs) -> Ints:
    """The gap between each pair of bounding boxes; negative where they overlap."""
    across = np.maximum(some.left[:, None] - others.right, others.left - some.right[:, None])
    down = np.maximum(some.top[:, None] - others.bottom, others.top - some.bottom[:, None])
    return np.asarray(np.maximum(across, down))
