"""Ranks people by the evidence. `benchmarks/reviewers.py` chose the numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, Self

from coupdate.ranking.reviewers.evidence import Evidence, Kind, Work

COLUMNS = ("reviewer", "email", "score", "last_commit", "reasons")

_REASONS: dict[Kind, str] = {
    "lines": "wrote {count} at or beside the change",
    "places": "wrote {count} at places that may have to change too",
    "files": "{count} to the changed files",
    "partners": "{count} to files that may have to change too",
}


class Recipe(NamedTuple):
    """What each kind of evidence counts, and how time does."""

    lines: float = 1
    places: float = 0.5
    files: float = 1
    partners: float = 0.5
    half_life: float = 30  # days after which a piece of work counts half; after twice as many it counts a third
    presence_half_life: float = 90  # days in which the commits, anywhere, that show someone to be around halve
    presence: float = 0.25  # the power of that count by which a score is multiplied


@dataclass(frozen=True)
class Authors:
    """Those who made the change."""

    known_as: frozenset[str]  # names and addresses, in lower case

    @classmethod
    def of(cls, people: Iterable[str]) -> Self:
        """Each is a name, an address, or `Name <address>`."""
        parts = (part.strip(" >").lower() for person in people for part in person.split("<"))
        return cls(frozenset(filter(None, parts)))

    def among(self, evidence: Evidence) -> list[str]:
        """The names that they have in the history."""
        people = evidence.people.items()
        return sorted(name for name, one in people if not self.known_as.isdisjoint([name.lower(), *one.addresses]))


def rank(evidence: Evidence, authors: Authors, recipe: Recipe = Recipe()) -> list[dict[str, Any]]:  # noqa: B008
    """A row for each person but bots and the `authors`, best first. The scores add up to 1."""
    people = evidence.people
    others = {name for name, person in people.items() if name and not person.is_bot}.difference(authors.among(evidence))
    work = [one for one in evidence.work if one.author in others]
    if not work:
        return []
    now = evidence.now or max(one.authored_at for one in work)

    def age(time: datetime) -> int:
        return max((now - time).days, 0)

    def worth(one: Work) -> float:
        """Work fades slowly, or a typo fixed last year would outweigh all that was written before."""
        return one.weight / (1 + age(one.authored_at) / recipe.half_life)

    # Each kind is a share of all people's, so the little that the change's author left to others says little.
    totals: dict[Kind, float] = defaultdict(float)
    for one in evidence.work:
        totals[one.kind] += worth(one)
    done: dict[str, list[Work]] = defaultdict(list)
    scores: dict[str, float] = defaultdict(float)
    for one in work:
        done[one.author].append(one)
        share = worth(one) / (totals[one.kind] or 1)
        scores[one.author] += getattr(recipe, one.kind) * share
    for name in scores:
        recent = sum(0.5 ** (age(time) / recipe.presence_half_life) for time in people[name].commit_times)
        scores[name] *= recent**recipe.presence
    whole = sum(scores.values()) or 1
    return [
        {
            "reviewer": name,
            "email": people[name].email,
            "score": scores[name] / whole,
            "last_commit": max(people[name].commit_times).date(),
            "reasons": [*_reasons(done[name])],
        }
        for name in sorted(scores, key=lambda name: (-scores[name], name))
    ]


def _reasons(work: Sequence[Work]) -> Iterator[str]:
    for kind, sentence in _REASONS.items():
        if own := [one for one in work if one.kind == kind]:
            lines = sum(one.lines for one in own)
            count, unit = (lines, "line") if lines else (len({one.commit_id for one in own}), "commit")
            paths = Counter[str]()
            for one in own:
                paths[one.path] += one.lines or 1
            where = f"{'mostly ' * (len(paths) > 1)}{max(sorted(paths), key=paths.__getitem__)}"
            latest = max(one.authored_at for one in own)
            yield f"{sentence.format(count=f'{count:,} {unit}' + 's' * (count != 1))} ({where}, last {latest:%Y-%m})"
