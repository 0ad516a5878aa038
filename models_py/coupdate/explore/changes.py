"""An answer, its code, and the history behind a suggestion. These are about the tree, so nothing here is remembered."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from coupdate.api import Codebase, tree
from coupdate.api.types import Answer, History, Place, Suggestion

Found = TypeVar("Found", Suggestion, Place)

_MOST_WARNINGS = 100
_AROUND = 2  # lines on either side of a place


class Excerpt(NamedTuple):
    first: int  # the number of the first line
    lines: list[str]


def answer(codebase: Codebase, top: int, **question: Any) -> tuple[Answer, bool]:
    """The warnings, the `top` other files and lines, and whether there may be more."""
    found = codebase.suggest(**question, top=top)
    if any(len(some) == top and some[-1].warn for some in (found.suggestions, found.places)):
        found = codebase.suggest(**question, top=top + _MOST_WARNINGS)
    has_more = max(len(found.suggestions), len(found.places)) >= top
    return replace(found, suggestions=_first(found.suggestions, top), places=_first(found.places, top)), has_more


def _first(found: Sequence[Found], top: int) -> list[Found]:
    return [one for one in found if one.warn] + [one for one in found if not one.warn][:top]


def excerpts(codebase: Codebase, places: Sequence[Place]) -> dict[tuple[str, int], Excerpt]:
    """By path and line. If the file has changed since the answer, a place has only the line that the answer quotes."""
    files = tree.lines(codebase, {one.path for one in places})
    found = {}
    for place in places:
        lines, first = files.get(place.path, []), max(place.line - _AROUND, 1)
        is_there = place.line <= len(lines) and place.text.strip().rstrip("…") in lines[place.line - 1]
        around = Excerpt(first, [line.rstrip() for line in lines[first - 1 : place.line + _AROUND]])
        found[place.path, place.line] = around if is_there else Excerpt(place.line, [place.text])
    return found


def shared_counts(history: History) -> list[tuple[str, int, int]]:
    """Each given file, the shared updates that reasons count, and those that they leave out. The most come first."""
    counts = Counter((path, bool(row["left_out"])) for row in history.updates for path in row["changed_with"])
    found = {(path, counts[path, False], counts[path, True]) for path, _ in counts}
    return sorted(found, key=lambda one: (-one[1], -one[2], one[0]))
