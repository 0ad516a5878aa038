"""Chooses the few lines that the model gets to see."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from coupdate.learning.network import Floats
from coupdate.ranking.places.clues import PULLS
from coupdate.ranking.places.focus import Spot
from coupdate.ranking.places.hits import Hits
from coupdate.ranking.places.lines import NEAR, Positions, Shape

_BLOCK = 12  # each so many lines give one candidate
_CANDIDATES = 256
_PULL_OF_FILLER = (
    0.3  # with so strong a clue, such as the year that the change replaces, a licence's line is a candidate
)
_HABITS = {Shape.HEAD: 0.03, Shape.IMPORT: 0.06, Shape.COMMENT: -0.015}
_OF_SHAPES = np.array([sum(v for shape, v in _HABITS.items() if code & shape) for code in range(64)], np.float32)


def edit_marks(hits: Hits, spots: Sequence[Spot]) -> Positions:
    """The edited lines, and where lines were only removed, the next one."""
    marks = hits.is_edited.copy()
    for spot in spots:
        if spot.lines is not None:
            file = hits.file_of[spot.path]
            marks[min(hits.starts[file] + spot.lines.start, hits.starts[file + 1] - 1)] = True
    return np.flatnonzero(marks)


def choose(hits: Hits, shapes: NDArray[np.uint8], churn: Floats, marks: Positions, likely: Floats) -> Positions:
    """The line with most pull in each block, for the most promising blocks and for the best of each file."""
    pull = np.bincount(hits.line, (hits.strength @ PULLS * hits.rarity)[hits.clue], len(shapes)).astype(np.float32)
    # The model scores the stretch around a line, but a user is shown that one line, so it has to say something.
    pull[np.concatenate([text.lines.is_filler for text in hits.texts]) & (pull < _PULL_OF_FILLER)] = -np.inf
    is_start = np.concatenate([text.lines.is_start for text in hits.texts])
    pull += _OF_SHAPES[shapes] + 0.01 * is_start
    pull += 0.1 * np.minimum(churn[:, 1] + 0.3 * churn[:, 2], 3)
    for text, start, end in zip(hits.texts, hits.starts, hits.starts[1:], strict=False):
        pull[start + np.flatnonzero(~text.lines.is_filler)[-1:]] += 0.1  # new things are often put last
        starts = start + np.flatnonzero(text.lines.is_start)
        pull[_nearest(starts, np.array([start + 8]))] += 0.5 if text.role == "changelog" else 0.03
        if len(own := marks[(marks >= start) & (marks < end)]):
            for beside in (own - 3 * NEAR, own + 3 * NEAR):
                pull[_nearest(starts, beside[(beside >= start) & (beside < end)])] += 0.15
            pull[np.clip(own[:, None] + np.arange(-NEAR, NEAR + 1), start, end - 1)] = -np.inf
        # An old release's notes tell of the past, and stay as they are unless the change is about them.
        if not any(mark - start in text.old_releases for mark in own.tolist()):
            pull[start + text.old_releases.start : start + text.old_releases.stop] = -np.inf

    blocks = -(-np.diff(hits.starts) // _BLOCK)
    file = np.repeat(np.arange(len(blocks)), blocks)
    firsts = hits.starts[file] + _BLOCK * (np.arange(len(file)) - np.repeat(np.cumsum(blocks) - blocks, blocks))
    lines = firsts[:, None] + np.arange(_BLOCK)
    pulls = np.where(lines < hits.starts[file + 1, None], pull.take(lines, mode="clip"), -np.inf)
    best, most = firsts + pulls.argmax(axis=1), pulls.max(axis=1)
    promise = (np.maximum(most, 0) + 0.2 * np.maximum(pulls, 0).sum(axis=1) + 0.03) * likely[file] ** 0.7
    promise[np.isinf(most)] = 0
    promise[promise == np.maximum.reduceat(promise, np.cumsum(blocks) - blocks)[file]] *= 100
    chosen = np.argsort(-promise, kind="stable")[:_CANDIDATES]
    return np.sort(best[chosen[promise[chosen] > 0]])


def _nearest(lines: Positions, wanted: Positions) -> Positions:
    """For each wanted line, the nearest of these sorted ones."""
    return lines[np.searchsorted((lines[1:] + lines[:-1]) / 2, wanted)] if len(lines) else lines
