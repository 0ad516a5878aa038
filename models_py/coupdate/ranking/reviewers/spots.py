"""The lines that a change touches and those that it will probably have to, as they were before it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from coupdate.ranking.answering.question import Question
from coupdate.ranking.answering.results import Answer

AROUND = 3  # lines on either side, as a diff shows them
_BESIDE = 0.3  # what such a line counts, where an edited one counts 1
_HUNK_START = re.compile(r"@@ -(\d+)")


@dataclass
class Spot:
    """A file, and which of its lines matter how much."""

    path: str
    is_given: bool  # part of the change; or else suggested
    weight: float = 1
    lines: dict[int, float] = field(default_factory=dict)  # by their numbers where the change starts, from 1
    # Lines as the working tree has them, which edits may have moved: their number, text if known, and weight.
    pointed: list[tuple[int, str | None, float]] = field(default_factory=list)
    is_whole: bool = False

    def weights(self, old_lines: Sequence[str]) -> dict[int, float]:
        """Of the lines that the file has where the change starts."""
        found = dict.fromkeys(range(1, len(old_lines) + 1), 1.0) if self.is_whole else dict(self.lines)
        for number, text, weight in self.pointed:
            same = (at for at, old in enumerate(old_lines, 1) if text and old.strip() == text.strip())
            middle = min((abs(at - number), at) for at in [*same] or [number])[1]
            for line in range(middle - AROUND, middle + AROUND + 1):
                found[line] = found.get(line, 0) + weight * (1 if line == middle else _BESIDE)
        return {line: weight for line, weight in found.items() if 1 <= line <= len(old_lines)}


def edited(question: Question) -> Iterator[Spot]:
    """The lines that a diff removes or rewrites, and those around its edits."""
    diff = question.diff_lines()
    for edit in question.edits:
        spot, number = Spot(edit.old_path, is_given=True), 0
        for row in diff[edit.hunks.start : edit.hunks.stop]:
            if start := _HUNK_START.match(row):
                number = int(start[1])
            elif row.startswith((" ", "-")):
                spot.lines[number] = 1 if row.startswith("-") else _BESIDE
                number += 1
        yield spot


def named(files: Iterable[tuple[str, int | None]]) -> Iterator[Spot]:
    """Files that the user names, each with a line or else whole."""
    spots: dict[str, Spot] = {}
    for path, line in files:
        spot = spots.setdefault(path, Spot(path, is_given=True))
        spot.is_whole |= line is None
        spot.pointed += [(line, None, 1)] if line else []
    yield from spots.values()


def suggested(answer: Answer, old_paths: dict[str, str]) -> Iterator[Spot]:
    """`old_paths` has the earlier path of each file that the change renames."""
    spots = {one.path: Spot(one.path, is_given=False, weight=one.probability) for one in answer.suggestions}
    for place in answer.places:
        path = old_paths.get(place.path, place.path)
        spot = spots.setdefault(path, Spot(path, is_given=False, weight=0))
        spot.pointed.append((place.line, place.text, place.probability))
    yield from spots.values()
