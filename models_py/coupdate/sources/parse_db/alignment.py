"""Another parser's paths start wherever it ran. This finds how they map to the paths of the history."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

# A name that more files than this share says little about where the root is.
_MAX_NAMESAKES = 20


class Shift(NamedTuple):
    """Replaces the start of a path."""

    old: str = ""
    new: str = ""

    def apply(self, path: str) -> str:
        return self.new + path.removeprefix(self.old) if path.startswith(self.old) else path


def tidy(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/"))


def find_shift(paths: Collection[str], known: Collection[str]) -> Shift:
    """The shift under which most paths are known. No shift at all wins a tie."""
    namesakes = defaultdict(list)
    for path in known:
        namesakes[posixpath.basename(path)].append(path)
    votes: Counter[Shift] = Counter()
    for path in paths:
        others = namesakes.get(posixpath.basename(path), [])
        if len(others) <= _MAX_NAMESAKES:
            votes.update(_shift_between(path, other) for other in others)
    candidates = [Shift(), *sorted(votes, key=lambda shift: (-votes[shift], len(shift.new), shift))[:5]]
    return max(candidates, key=lambda shift: sum(shift.apply(path) in known for path in paths))


def _shift_between(path: str, other: str) -> Shift:
    old, new = path.split("/"), other.split("/")
    while old and new and old[-1] == new[-1]:
        del old[-1], new[-1]
    return Shift("".join(f"{part}/" for part in old), "".join(f"{part}/" for part in new))
