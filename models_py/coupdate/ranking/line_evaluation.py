"""Measures places and warnings on half-done changes, beside what a careful search with grep would find."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from coupdate.git import Repository
from coupdate.ranking.answering.wording import is_compound, is_everyday
from coupdate.ranking.broken.edits import WORD
from coupdate.ranking.broken.tree import Tree
from coupdate.ranking.evaluation import COLUMNS, LINE_TASKS, MODEL, WARNING_TASKS
from coupdate.ranking.places.half_done import TOP, Case, average_precision
from coupdate.ranking.places.lines import NEAR
from coupdate.sources.git.pending import Pending

Line = tuple[str, int]

GREP = "grep"
_TASK_OF_CASE = {"part": "places", "locate": "places-locate"}
_MOST_NAMES = 100
_MOST_USES = 300  # a name on more lines points nowhere
_MOST_LEFT = 2  # lines that still have a removed name; with more, the change did not mean to remove them all
_FIRST_WARNINGS = 3


class Figures:
    def __init__(self) -> None:
        self._scores: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))

    def ranked(self, case: Case, method: str, lines: Sequence[Line]) -> None:
        sites, scores = _sites(case, lines), self._scores[_TASK_OF_CASE[case.task], method]
        scores["mean_average_precision"].append(average_precision(sites, {*range(len(case.wanted))}))
        scores["recall_at_10"].append(len({*sites[:10]} - {None}) / len(case.wanted))

    def warned(self, case: Case, task: str, method: str, lines: Sequence[Line], *, is_any: bool) -> None:
        """`is_any` says whether there was a warning at all, also one about a whole file."""
        if case.task == "whole":
            self._scores[task, method]["false_alarms"].append(is_any)
        else:
            self._scores[task, method]["caught"].append(0 in _sites(case, lines[:_FIRST_WARNINGS]))

    def rows(self) -> list[dict[str, Any]]:
        """Like the rows of the ranker's replay. For a warning, `questions` are the complete changes."""
        order = [*LINE_TASKS, *WARNING_TASKS]
        return [
            dict.fromkeys(COLUMNS)
            | {"task": task, "method": method, "questions": max(map(len, scores.values()))}
            | {measure: fmean(values) for measure, values in scores.items()}
            for (task, method), scores in sorted(
                self._scores.items(), key=lambda item: (order.index(item[0][0]), item[0][1] != MODEL)
            )
        ]


def _sites(case: Case, lines: Iterable[Line]) -> list[int | None]:
    """For each line, the number of the wanted site that it finds."""
    return [
        next(
            (at for at, site in enumerate(case.wanted) if site[0] == path and site[1] - NEAR <= line <= site[2] + NEAR),
            None,
        )
        for path, line in lines
    ]


def grep_places(repository: Repository, case: Case, edited: Sequence[Line]) -> list[Line]:
    """Lines by the rare names that they share with the subject or with the `edited` lines, away from those."""
    removed, added = _names(case)
    names = sorted(removed ^ added or removed) or WORD.findall(case.question.about or "")
    scores: dict[Line, float] = defaultdict(float)
    for lines in _lines_with(repository, [name for name in names if not is_everyday(name)]):
        for use in lines if len(lines) <= _MOST_USES else ():
            scores[use] += len(lines) ** -0.5
    found: list[Line] = []
    for path, line in sorted(scores, key=lambda one: (-scores[one], one)):
        is_new = not any(path == other and abs(line - at) <= 2 * NEAR for other, at in found)
        if is_new and not any(path == other and abs(line - at) <= NEAR for other, at in edited):
            found.append((path, line))
        if len(found) == TOP:
            break
    return found


def grep_leftovers(repository: Repository, case: Case) -> list[Line]:
    """The last uses of a name that the change removes from two lines or more, and adds to none."""
    removed, added = _names(case)
    times = Counter(name for edit in case.question.edits for line in edit.removed for name in {*WORD.findall(line)})
    gone = sorted(name for name in removed - added if is_compound(name) and times[name] > 1)
    return [line for lines in _lines_with(repository, gone) if len(lines) <= _MOST_LEFT for line in lines]


def _names(case: Case) -> tuple[set[str], set[str]]:
    removed = {name for edit in case.question.edits for line in edit.removed for name in WORD.findall(line)}
    return removed, {name for edit in case.question.edits for line in edit.added for name in WORD.findall(line)}


def _lines_with(repository: Repository, names: Sequence[str]) -> list[list[Line]]:
    if not (names := sorted({*names}, key=lambda name: (-len(name), name))[:_MOST_NAMES]):
        return []
    tree = Tree(Pending(repository), [])
    tree.search(names)
    return [[(path, line) for path, lines in tree.hits(name).items() for line in lines] for name in names]
