"""Gathers all that is known about a description: the file ranker's answer, its leads, and its matches in the code."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from posixpath import basename
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coupdate.ranking.answering.answer import Answerer, Ranking
from coupdate.ranking.answering.question import Question
from coupdate.ranking.described.clues import clues_of
from coupdate.ranking.described.leads import Index, Leads
from coupdate.ranking.described.matches import Doubles, Matches
from coupdate.ranking.described.pointed import Pointed
from coupdate.ranking.described.reading import Description, read
from coupdate.ranking.described.surroundings import surroundings
from coupdate.ranking.places.lines import Positions
from coupdate.ranking.places.pointers import Read

_RANKED = 100
_READ = {True: 26, False: 8}  # of the ranker's best files, so many that are source code, and so many others
_FOLLOWED = 8  # and so many more that its names lead to, and that may have its messages
_FILES_TOLD = 8
_LONGEST_PART = 1700  # two of them fit into what the ranker reads


@dataclass(frozen=True)
class Study:
    leads: Leads
    ranking: Ranking  # the file ranker's, for all the descriptions that were studied together
    surroundings: dict[str, Doubles]  # of its rows
    paths: list[str]  # the candidates; the first are the files of `matches`
    rows: Positions  # of each in `ranking`, or -1
    matches: Matches
    pointed: Pointed

    def of_ranker(self, values: NDArray[Any]) -> NDArray[np.float64]:
        """A value of the ranking's rows for each candidate, and 0 for one that it lacks."""
        return np.append(values, 0.0)[self.rows]


class Studies:
    """The ranker is asked about several descriptions at once, since that is quicker."""

    def __init__(self, answerer: Answerer, abouts: Sequence[str]) -> None:
        self._descriptions = [*map(read, abouts)]
        self._clues = [*map(clues_of, self._descriptions)]
        index = Index(answerer.con, answerer.as_of, [*zip(self._descriptions, self._clues, strict=True)])
        self._leads = [*map(index.leads, self._descriptions, self._clues)]
        self.summaries = [*map(summary, self._descriptions, self._leads)]
        self.ranking = answerer.rank(self.summaries, _RANKED)
        self._surroundings = surroundings(answerer, self.ranking)

    def each(self, read_texts: Read) -> Iterator[Study]:
        ranking = self.ranking
        starts = np.searchsorted(ranking.features.question_id, np.arange(len(self.summaries) + 1))
        is_source = ranking.features["role_source"] + ranking.features["role_header"] > 0
        for number, (description, leads) in enumerate(zip(self._descriptions, self._leads, strict=True)):
            rows = {ranking.paths[row]: row for row in range(*starts[number : number + 2])}
            if "template" not in description.title.lower():  # a report has all the lines of the form that it fills in
                rows = {path: row for path, row in rows.items() if "issue_template" not in path.lower()}
            alike = {kind: [path for path, row in rows.items() if is_source[row] == kind] for kind in _READ}
            best = [path for kind, most in _READ.items() for path in alike[kind][:most]]
            for more in (_followed(leads), leads.worded):
                best += [path for path in more if path not in best][:_FOLLOWED]
            texts = read_texts(best)
            paths, matches = [*dict.fromkeys([*texts, *rows])], Matches([*texts.values()], self._clues[number])
            chosen = np.array([rows.get(path, -1) for path in paths], np.intp)
            pointed = Pointed(description, leads, matches)
            yield Study(leads, ranking, self._surroundings, paths, chosen, matches, pointed)


def summary(description: Description, leads: Leads) -> Question:
    """A short text for the file ranker, which has learned mostly from commits and reads only 4,000 characters."""
    stops = [(path, stop) for path, own in leads.stops.items() for stop in own if stop.is_sure]
    stops.sort(key=lambda one: (one[1].depth, one[0]))
    named = [name for path, stop in stops[:_FILES_TOLD] for name in (basename(path), stop.frame.routine)]
    named += [basename(path) for path, citation in leads.cited.items() if citation.is_sure][:_FILES_TOLD]
    parts = _distinct(description.prose), _distinct([*description.messages, *description.code])
    return Question(about="\n".join([description.title[:300], " ".join(dict.fromkeys(filter(None, named))), *parts]))


def _distinct(lines: Sequence[str]) -> str:
    """Each name once. If they are too many, those that are written as code go first."""
    names = list(dict.fromkeys(re.findall(r"\b[^\W\d]\w{1,63}\b", " ".join(lines))))
    if len(" ".join(names)) > _LONGEST_PART:
        names.sort(key=lambda name: "_" not in name and name[1:].islower())
    return " ".join(names)[:_LONGEST_PART]


def _followed(leads: Leads) -> list[str]:
    """The files that the description leads to, the surest first."""
    pulls: dict[str, float] = defaultdict(float)
    for path, stops in leads.stops.items():
        pulls[path] += 2 * max(stop.strength for stop in stops)
    for path, citation in leads.cited.items():
        pulls[path] += citation.fit
    for path, uses in leads.uses.items():
        for use, weights in uses:
            pulls[path] += max(weights.values()) * (use.strength**0.5 + 0.5 / use.files)
    return sorted((path for path, pull in pulls.items() if pull > 0.2), key=lambda path: (-pulls[path], path))
