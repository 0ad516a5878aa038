"""Counting and routing for the tree, in time proportional to the non-zero values."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from coupdate.study.arrays import Floats, Ints, Matrix

TINY = 1e-9


class Router:
    """Knows which branch holds each example, and moves those above a threshold to a new one.

    A word tree is a long chain of "does not share this word". The examples that fail a test are
    therefore never touched: they stay in their branch, and only those that pass are moved.
    """

    def __init__(self, X: Matrix) -> None:
        self.columns = sparse.csc_array(X)
        self.columns.sort_indices()
        self.branch_of = np.zeros(X.shape[0], dtype=np.int32)
        self.members = [np.arange(X.shape[0], dtype=self.columns.indices.dtype)]

    def split(self, branch: int, attribute: int, threshold: float) -> int:
        """Move the branch's examples whose attribute exceeds the threshold; give their branch."""
        span = slice(*self.columns.indptr[attribute : attribute + 2])
        rows, values = self.columns.indices[span], self.columns.data[span]
        members = self.members[branch]
        if len(rows) > 8 * len(members):  # Cheaper to look the few members up in the column.
            members = self.members[branch] = members[self.branch_of[members] == branch]
            at = np.minimum(rows.searchsorted(members), len(rows) - 1)
            moved = members[(rows[at] == members) & (values[at] > threshold)]
        else:
            moved = rows[(self.branch_of.take(rows) == branch) & (values > threshold)]
        self.branch_of[moved] = len(self.members)
        self.members.append(moved)
        return len(self.members) - 1


class Histogram(NamedTuple):
    """The weight of each class (rows of `counts`) at the `slots` that a node's examples fill."""

    slots: Ints
    counts: Floats


class Slots:
    """Numbers the distinct non-zero (attribute, value) pairs, and finds a node's best test."""

    def __init__(self, columns: Matrix, labels: Ints, weights: Floats, classes: int) -> None:
        slot_of = np.empty(columns.nnz, dtype=np.int32)
        values, filled = [], 0
        for start, stop in zip(columns.indptr[:-1], columns.indptr[1:], strict=True):
            distinct = np.unique(columns.data[start:stop])
            slot_of[start:stop] = distinct.searchsorted(columns.data[start:stop]) + filled
            values.append(distinct)
            filled += len(distinct)
        self.value = np.concatenate(values).astype(float)
        self.attribute = np.repeat(np.arange(len(values)), [len(each) for each in values])
        self.classes, self.weights = classes, weights
        cells = slot_of + labels.astype(np.int32)[columns.indices] * filled
        self.cells = sparse.csc_array((cells, columns.indices, columns.indptr), columns.shape).tocsr()

    def count(self, rows: Ints) -> Floats:
        """The weight of each class at every slot, over some examples."""
        starts = self.cells.indptr[rows]
        lengths = self.cells.indptr[rows + 1] - starts
        entries = np.repeat(starts - lengths.cumsum() + lengths, lengths)
        entries += np.arange(len(entries))
        weights = np.repeat(self.weights[rows], lengths)
        counts = np.bincount(self.cells.data[entries], weights, self.classes * len(self.value))
        return counts.reshape(self.classes, -1)

    def best_test(self, histogram: Histogram, totals: Floats, min_cases: float) -> tuple[int, float] | None:
        """C4.5's choice: the best gain ratio among attributes of at least average gain."""
        slots, counts = histogram
        if not len(slots):
            return None
        attribute = self.attribute[slots]
        is_first = np.append(True, attribute[1:] != attribute[:-1])
        firsts, group = np.flatnonzero(is_first), is_first.cumsum() - 1
        # Candidate i parts the examples at slot i or a higher one of its attribute from the rest.
        running = counts.cumsum(axis=1)
        above = running[:, np.append(firsts[1:], len(slots)) - 1][:, group] - running + counts
        size, size_above = totals.sum(), above.sum(axis=0)
        possible = np.minimum(size_above, size - size_above) >= min_cases - TINY
        if not possible.any():
            return None
        split_bits = _xlog(size) - _xlog(size_above) - _xlog(size - size_above)
        class_bits = _xlog(totals).sum() - (_xlog(above) + _xlog(totals[:, None] - above)).sum(0)
        gains = np.where(possible, (split_bits - class_bits).round(7), -np.inf)
        # Choosing among many thresholds costs bits (Quinlan, JAIR 4, 1996).
        thresholds = np.maximum(np.add.reduceat(possible, firsts, dtype=int), 1)
        best = np.maximum.reduceat(gains, firsts)
        net = best - np.log2(thresholds)
        if net.max() <= 0:
            return None
        good = net >= net[net > 0].mean() - TINY
        candidates = np.flatnonzero(good[group] & (gains == best[group]))
        chosen = candidates[(net[group[candidates]] / split_bits[candidates]).argmax()]
        below = 0.0 if is_first[chosen] else self.value[slots[chosen - 1]]
        return int(attribute[chosen]), float(below + self.value[slots[chosen]]) / 2


def filled(slots: Ints, counts: Floats) -> Histogram:
    """Drop the empty slots."""
    kept = np.flatnonzero(counts.sum(axis=0) > TINY)
    return Histogram(slots[kept], counts.take(kept, axis=1))


def _xlog(counts: Floats) -> Floats:
    bits: Floats = counts * np.log2(np.maximum(counts, TINY))
    return bits
