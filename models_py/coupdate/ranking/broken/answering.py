"""Puts what a change has cut off at the head of an answer."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple, TypeVar

from coupdate.git import Repository
from coupdate.ranking.answering.change import Change
from coupdate.ranking.answering.dismissals import is_break_dismissed, is_dismissed, is_silenced
from coupdate.ranking.answering.results import LONGEST_TEXT, Answer, Evidence, Lacking, Place, Suggestion
from coupdate.ranking.broken.edits import FileEdit, read_edits
from coupdate.ranking.broken.findings import LIKELY, Finding
from coupdate.ranking.broken.neighbours import WithNeighbours, broken_elsewhere
from coupdate.ranking.broken.pictures import Pictures
from coupdate.ranking.broken.proposed import ProposedTree
from coupdate.ranking.broken.search import NEARBY, are_near, findings
from coupdate.ranking.broken.tree import Tree
from coupdate.settings.check import CheckSettings
from coupdate.sources.roles import Roles

_LEAST_RATE = 0.03  # of false alarms; below it there is no room for those of the `likely` rules
_MOST_REASONS = 3  # for a file

Rank = Callable[[Lacking], Answer]
Warned = TypeVar("Warned", Place, Suggestion)


class _Searched(NamedTuple):
    tree: Tree
    places: list[Place]
    files: list[Suggestion]
    lacking: set[str]


def with_cut_lines(
    change: Change | None,
    settings: CheckSettings,
    rank: Rank,
    *,
    top: int,
    is_check: bool,
    roles: Roles | None = None,
    others: Sequence[Repository] = (),
    pictures: Pictures = dict,
) -> Answer:
    """The search runs while `rank` waits for the warehouse."""
    if not (change and change.pending):
        return rank(set)
    with ThreadPoolExecutor(1) as beside:
        searching = beside.submit(_search, change, settings, top, is_check, roles, others, pictures)
        answer = rank(lambda: searching.result().lacking)
        tree, places, files, _ = searching.result()
    paths = {one.path for one in files}
    places += [one for one in answer.places if not any(_is_beside(one, cut) for cut in places)]
    files += [one for one in answer.suggestions if one.path not in paths]
    if is_check:
        places, files = [_with_cause(one, tree) for one in places], [_with_cause(one, tree) for one in files]
    else:
        places.sort(key=lambda one: (one.level != "broken", -one.probability))
        files.sort(key=lambda one: (one.level != "broken", -one.probability))
    return replace(answer, suggestions=files[:top], places=places[:top])


def _is_beside(one: Place, other: Place) -> bool:
    return one.path == other.path and abs(one.line - other.line) <= NEARBY // 2


def _search(
    change: Change,
    settings: CheckSettings,
    top: int,
    is_check: bool,
    roles: Roles | None,
    others: Sequence[Repository],
    pictures: Pictures,
) -> _Searched:
    assert change.pending
    tree = changed = (Tree if change.start else ProposedTree)(change.pending, read_edits(change.whole()), roles)
    tree.pictures = pictures
    found = findings(tree, only_broken=bool(change.whole_since) or settings.false_alarm_rate < _LEAST_RATE)
    if others:
        tree = WithNeighbours(changed, others)
        found = sorted([*found, *broken_elsewhere(tree)], key=lambda one: one.level != "broken")
    found = [one for one in found if not _is_turned_off(one, tree, settings)]
    shown: list[Finding] = []
    for one in found:  # a suggestion only leads to the stretch, while a check lists each line
        if one.line and len(shown) < top and (is_check or not any(are_near(one, other) for other in shown)):
            shown.append(one)
    untouched = [one for one in map(_at_home, found) if one.path not in tree.edit_of and one.path not in change.done]
    places = _places(tree, shown)
    if isinstance(changed, ProposedTree):
        places = [*map(changed.as_it_is, places)]
    return _Searched(tree, places, _files(tree, untouched), {one.home for one in found if one.home})


def _at_home(one: Finding) -> Finding:
    """A line that uses what another file lacks, as a warning about that file."""
    if one.home in ("", one.path):
        return one
    reason = f"has no `{one.name}`, which this change uses at {one.path}:{one.line} and nothing defines"
    return one._replace(path=one.home, line=0, reason=reason, probability=LIKELY)


def _is_turned_off(one: Finding, tree: Tree, settings: CheckSettings) -> bool:
    if is_silenced(settings, [one.cause.path], one.home or one.path):
        return True
    if not settings.dismissed:
        return False
    text = tree.line(one.path, one.line)
    if one.level == "broken":
        return is_break_dismissed(settings, one.path, text, one.name)
    return is_dismissed(settings, {*tree.edit_of, *tree.old_edit_of}, one.path, [text])


def _places(tree: Tree, found: Sequence[Finding]) -> list[Place]:
    if not found:
        return []
    from coupdate.sources.parsing.outline import symbols_at

    symbols: dict[tuple[str, int], str | None] = {}
    for path, some in groupby(sorted(found), lambda one: one.path):
        lines = [one.line for one in some]
        names = symbols_at(path, "\n".join(tree.lines(path)), lines)
        symbols |= {(path, line): name for line, name in zip(lines, names, strict=True)}
    return [
        Place(
            one.path,
            one.line,
            symbols[one.path, one.line],
            tree.line(one.path, one.line).strip()[:LONGEST_TEXT],
            _probability(one),
            True,
            one.level,
            [one.reason],
            [Evidence(one.kind, one.name, one.path, one.line), _cause(tree, *one.cause, one.name)],
        )
        for one in found
    ]


def _files(tree: Tree, found: Sequence[Finding]) -> list[Suggestion]:
    by_path: dict[str, dict[str, Finding]] = {}
    for one in found:
        by_path.setdefault(one.path, {}).setdefault(one.name, one)
    files = []
    for path, by_name in by_path.items():
        first, *_ = cited = list(by_name.values())[:_MOST_REASONS]
        evidence = [Evidence(one.kind, one.name, path, one.line or None) for one in cited]
        evidence.append(_cause(tree, *first.cause, first.name))
        files.append(Suggestion(path, _probability(first), True, [one.reason for one in cited], first.level, evidence))
    return files


def _probability(finding: Finding) -> float:
    return 1.0 if finding.level == "broken" else finding.probability


def _cause(tree: Tree, path: str, line: int, name: str | None = None) -> Evidence:
    """Lines removed from a file's end have no line after them."""
    lines = tree.lines(path)
    return Evidence("cause", name, path, max(1, min(line, len(lines) - (not lines[-1]))))


def _with_cause(warning: Warned, tree: Tree) -> Warned:
    """A learned warning gets the edit that its evidence points to, since a pull request can show it only there."""
    if any(one.kind == "cause" for one in warning.evidence) or not tree.edits:
        return warning
    cited = [one.path for one in warning.evidence]
    names = [one.name for one in warning.evidence if one.name]

    def merit(choice: tuple[FileEdit, int, str]) -> tuple[bool, ...]:
        edit, _, text = choice
        return bool(edit.path), any(name in text for name in names), edit.path in cited or edit.old_path in cited

    choices: list[tuple[FileEdit, int, str]] = [
        (edit, block.new_start, "\n".join(block.old + block.new)) for edit in tree.edits for block in edit.blocks
    ]
    edit, line, _ = max([*choices, *((edit, 1, "") for edit in tree.edits)], key=merit)
    return replace(warning, evidence=[*warning.evidence, _cause(tree, edit.path or edit.old_path or "", line)])
