"""Pairs the two halves of renames, which Perforce and TFVC list without saying what became what."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from coupdate.sources.logs.records import Change


def pair_moves(arrivals: list[Change], departures: list[str]) -> None:
    """Sets `old_path` wherever exactly one departure fits. The rest stay additions and deletions."""
    new = {change.path: change for change in arrivals if change.old_path is None}
    old = set(departures) - {change.old_path for change in arrivals}
    for likeness in _likenesses(max((path.count("/") for path in new), default=0) + 1):
        if not new or not old:
            return
        sources = _alone(old, likeness)
        for key, path in _alone(new, likeness).items():
            if key in sources:
                new.pop(path).old_path = sources[key]
                old.remove(sources[key])


def _likenesses(depth: int) -> Iterator[Callable[[str], str]]:
    """From the strongest evidence to the weakest: the path's end, stem, folder, being the last left."""
    for length in range(depth, 0, -1):
        yield partial(_ending, length)
    yield lambda path: _ending(1, path).partition(".")[0]
    yield lambda path: path.rpartition("/")[0] + "/" + path.rpartition(".")[2]
    yield lambda path: path.rpartition("/")[0]
    yield lambda _: ""


def _ending(length: int, path: str) -> str:
    return "/".join(path.split("/")[-length:])


def _alone(paths: Iterable[str], likeness: Callable[[str], str]) -> dict[str, str]:
    groups = defaultdict(list)
    for path in paths:
        groups[likeness(path)].append(path)
    return {key: group[0] for key, group in groups.items() if len(group) == 1}
