"""Chooses the points in history at which the source is read and the ranker is trained.

They depend on the history alone, not on when builds ran, so a refreshed warehouse equals a fresh one.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from coupdate.bundled import dbt_variable
from coupdate.warehouse.mainline import Point

_WIDTHS = (240, 120, 60, 32, 16, 8, 4)
_STEPS = 4  # training moves on this often in a window


@dataclass(frozen=True)
class Training:
    windows: list[tuple[Point, Point]]  # learn from the updates after the first point, up to the second
    diffs_after: Point | None


def plan_training(mainline: Sequence[Point], windows: int, until: date | None = None) -> Training:
    """The latest windows, narrower for a short history, and none for a very short one."""
    mainline = [point for point in mainline if until is None or point.landed_at.date() <= until]
    counts = [point.updates for point in mainline]

    def at(count: int) -> Point:
        # The first of the points with so much work, or else each commit of a bot would move the last window.
        return mainline[bisect_left(counts, counts[max(bisect_right(counts, count) - 1, 0)])]

    total = counts[-1] if counts else 0
    width = next((width for width in _WIDTHS if total >= 5 * width), None)
    if width is None:
        return Training([], None)
    end = total - total % (width // _STEPS)
    starts = range(width, end - width // 2 + 1, width)[-windows:] if windows else ()
    points = list(dict.fromkeys(map(at, [*starts, end])))
    forgotten = min(starts, default=total) - dbt_variable("remembered_diffs")
    return Training(list(pairwise(points)), at(forgotten) if forgotten > 0 else None)
