"""Array types, and the runs of set pixels on which all the geometry is built."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Ints = NDArray[np.intp]
Floats = NDArray[np.float64]


class Runs(NamedTuple):
    """Unbroken stretches of set pixels in reading order, as flat offsets; `ends` is exclusive."""

    starts: Ints
    ends: Ints


def find_runs(flat: Mask) -> Runs:
    """The runs of a flattened mask in which every row ends with a clear pixel."""
    changes = np.empty_like(flat)
    changes[:1] = flat[:1]
    np.not_equal(flat[1:], flat[:-1], out=changes[1:])
    steps = np.flatnonzero(changes)
    return Runs(steps[0::2].copy(), steps[1::2].copy())


def ranges(starts: Ints, counts: Ints) -> Ints:
    """The ranges `start .. start + count`, one after another."""
    return np.repeat(starts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
