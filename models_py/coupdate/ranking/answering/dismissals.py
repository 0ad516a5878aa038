"""Which warnings a user has turned off: pairs of files in `check.silence`, and single ones in `check.dismissed`."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from coupdate.ranking.answering.results import LONGEST_TEXT, Answer, Place, Suggestion
from coupdate.settings.check import CheckSettings, Dismissal
from coupdate.sources.exclusions import matcher


def is_silenced(settings: CheckSettings, given: Sequence[str], path: str) -> bool:
    both_ways = (ends for one, other in settings.silence for ends in ((one, other), (other, one)))
    return any(matcher([other])(path) and any(map(matcher([one]), given)) for one, other in both_ways)


def is_dismissed(settings: CheckSettings, given: Collection[str], path: str, lines: Iterable[str] = ()) -> bool:
    """Whether a `likely` warning is: one about a file, or about a place that has these `lines` around it."""
    texts = {one.text for one in settings.dismissed if one.path == path and one.when in given and not one.name}
    return None in texts or not {*map(_plain, filter(None, texts))}.isdisjoint(map(_plain, lines) if texts else ())


def is_break_dismissed(settings: CheckSettings, path: str, text: str, name: str) -> bool:
    """A `broken` line is a fact, so only a dismissal of that very line and name hides it."""
    texts = (one.text for one in settings.dismissed if (one.path, one.name) == (path, name) and one.text)
    return _plain(text) in map(_plain, texts)


def dismissals(answer: Answer, path: str, line: int | None) -> Iterator[Dismissal]:
    """What turns off a check's warning about a line, or all its `likely` warnings about a file."""
    for one in answer.places:
        if (one.path, one.line) == (path, line):
            name = one.evidence[0].name if one.level == "broken" else None
            yield Dismissal(path, _cause(one), _plain(one.text) or None, name)
    warnings: list[Place | Suggestion] = [] if line else [*answer.suggestions, *answer.places]
    yield from (Dismissal(path, _cause(one)) for one in warnings if one.path == path and one.level == "likely")


def _cause(warning: Place | Suggestion) -> str:
    return next((one.path for one in warning.evidence if one.kind == "cause" and one.path), warning.path)


def _plain(text: str) -> str:
    """A line stays the same line if only its spacing changes."""
    return " ".join(text.strip()[:LONGEST_TEXT].split())
