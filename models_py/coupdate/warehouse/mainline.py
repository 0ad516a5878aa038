"""The points in a history at which the whole project had one state."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from coupdate.warehouse.database import Connection


class Point(NamedTuple):
    update_id: str
    position: int
    landed_at: datetime
    updates: int  # up to and including it, without merges and noise
    source: str = "git"


def read_mainline(con: Connection) -> list[Point]:
    """Oldest first."""
    found = con.execute(f"select {', '.join(Point._fields)} from py_mainline order by point_seq")
    return [Point(*row) for row in found.fetchall()]


def states_at(mainline: Sequence[Point], update_ids: Iterable[str]) -> dict[str, dict[str, Point]]:
    """For each of some points, the latest point of each source that had begun by then."""
    states: dict[str, dict[str, Point]] = {update_id: {} for update_id in update_ids}
    latest: dict[str, Point] = {}
    for point in mainline:
        latest[point.source] = point
        if point.update_id in states:
            states[point.update_id] = dict(latest)
    return states


def last_before(mainline: Sequence[Point], time: datetime) -> Point | None:
    index = bisect_left(mainline, time, key=lambda point: point.landed_at)
    return mainline[index - 1] if index else None
