"""Collects named measurements, each scaled to one byte."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coupdate.diagrams.arrays import Mask

Number = float | np.integer[Any]


class Sheet(dict[str, int]):
    def size(self, name: str, value: Number) -> None:
        """Anything from 0 to about 4,000, on a logarithmic scale."""
        self[name] = min(255, int(30 * math.log1p(max(0, value))))

    def share(self, name: str, part: Number, whole: Number) -> None:
        """A fraction, by its root, which keeps small ones apart."""
        self[name] = int(255 * math.sqrt(min(1, max(0, float(part / whole))))) if whole else 0

    def tally(self, name: str, which: Mask, among: int) -> None:
        count = int(np.count_nonzero(which))
        self.size(f"{name} count", count)
        self.share(f"{name} share", count, among)

    def typical(self, name: str, values: NDArray[Any]) -> None:
        """The median of some sizes and how much they vary."""
        ordered = np.sort(values) if len(values) else np.zeros(1)
        count = len(ordered)
        self.size(f"{name} median", ordered[count // 2])
        high, low = ordered[count * 4 // 5], ordered[count // 5]
        self.share(f"{name} spread", high - low, high)
