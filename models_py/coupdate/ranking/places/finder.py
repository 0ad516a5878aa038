"""Answers one question with both stages: files first, and then the lines in them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from coupdate.git import Repositories
from coupdate.learning.network import Floats
from coupdate.ranking.answering.answer import Answerer
from coupdate.ranking.answering.dismissals import is_dismissed, is_silenced
from coupdate.ranking.answering.question import Question
from coupdate.ranking.answering.results import LONGEST_TEXT, Lacking, Place, Suggestion
from coupdate.ranking.answering.wording import Reason
from coupdate.ranking.places.alarms import ALONE_SHARE, ONCE_WARNED, Thresholds
from coupdate.ranking.places.features import Candidates, RankedFile, describe
from coupdate.ranking.places.lines import NEAR
from coupdate.ranking.places.model import LineModel, Scores, by_file
from coupdate.ranking.places.past import KnownFiles, Past
from coupdate.ranking.places.pointers import Pointers, Read
from coupdate.ranking.places.reasons import explain
from coupdate.ranking.places.texts import Text, Texts
from coupdate.settings.check import CheckSettings

_ALL_FILES = 100
_MOST_PLACES = 100


@dataclass(frozen=True)
class Wanted:
    top: int
    settings: CheckSettings
    false_alarm_rate: float  # for the models together
    only_warnings: bool
    hides: Callable[[str], bool]  # a path
    lacking: Lacking = set


class Finder:
    def __init__(self, answerer: Answerer) -> None:
        self.answerer, self.texts, self.model = answerer, Texts(), LineModel.shipped()
        self._hidden: tuple[Sequence[int], Past] | None = None

    @cached_property
    def _whole_past(self) -> Past:
        return Past.read(self.answerer.con)

    @cached_property
    def _files(self) -> KnownFiles:
        return KnownFiles(self.answerer.con, self.answerer.as_of)

    def _past(self, hidden: Sequence[int]) -> Past:
        if not hidden:
            return self._whole_past
        if not self._hidden or self._hidden[0] != hidden:
            self._hidden = hidden, self._whole_past.without(hidden)
        return self._hidden[1]

    def reader(self, repositories: Repositories, hidden: Sequence[int], question: Question | None = None) -> Read:
        """`hidden` are the updates that may be the change itself. Without a repository, no file has lines."""
        earlier = {edit.path: edit.old_path for edit in question.edits} if question else {}

        def read(paths: list[str]) -> Mapping[str, Text]:
            if not (repositories and paths):
                return {}
            files = self._files.of({path: earlier.get(path, path) for path in paths})
            return self.texts.read(repositories, self._past(hidden), files)

        return read

    def answer(
        self,
        question: Question,
        pointers: Pointers,
        repositories: Repositories,
        hidden: Sequence[int],
        wanted: Wanted,
    ) -> tuple[list[Suggestion], list[Place]]:
        read, settings = self.reader(repositories, hidden, question), wanted.settings
        checks_lines = bool(repositories and question.edits)
        for_files = question
        if pointers.lines and not question.diff:
            for_files = replace(question, diff=pointers.as_diff(read))
        rate = wanted.false_alarm_rate * (ALONE_SHARE if checks_lines else 1)
        if question.about and not question.given and pointers == Pointers():
            from coupdate.ranking.described.subjects import rank_subjects

            ranking, probability = rank_subjects(self.answerer, [question.about], read)
        else:
            ranking = self.answerer.rank([for_files], _ALL_FILES, settings, rate)
            probability = ranking.probability
        kept = np.flatnonzero([not wanted.hides(path) for path in ranking.paths])
        ranking, probability = ranking.take(kept), probability[kept]
        ranked = [*map(RankedFile, ranking.paths, ranking.probability.tolist(), ranking.alarm.tolist())]
        found = describe(question, pointers.lines, pointers.symbols, ranked, read, self._past(hidden))

        shown: dict[int, tuple[float, bool]] = {}  # by row, the probability and whether to warn
        if found:
            scores = self.model.score(found.values, found.file, found.line, _MOST_PLACES)
            loud_files = {*compress(ranking.paths, ranking.is_alarm), *wanted.lacking()}
            thresholds = Thresholds.at(wanted.false_alarm_rate * checks_lines, self.answerer.model, self.model)
            margins = thresholds.margins([found.place(row)[0].path for row in scores.rows], scores.alarm, ranked)
            if checks_lines and any(
                warn for _, (_, warn) in _shown(found, scores, margins, loud_files, question, wanted)
            ):
                margins += ONCE_WARNED
                loud_files.update(thresholds.files_once_warned(ranked))
            shown = dict([*_shown(found, scores, margins, loud_files, question, wanted)][: wanted.top])
            loud_files |= {found.place(row)[0].path for row, (_, warn) in shown.items() if warn}
            ranking = replace(ranking, is_alarm=np.array([path in loud_files for path in ranking.paths], bool))
            if question.edits or pointers.lines:
                logits = by_file([text.path for text in found.hits.texts], found.file, scores.logit)
                probability = self.model.files(ranked, logits)

        ranking, order = replace(ranking, probability=probability), np.argsort(-probability, kind="stable")
        order = order[ranking.is_alarm[order]] if wanted.only_warnings else order[: wanted.top]
        (files,) = self.answerer.explained([question], ranking.take(order), settings, read)
        places = _places(self.model, found, shown, files) if found and shown else []
        return [file for file in files if file.warn or not wanted.only_warnings][: wanted.top], places


def _shown(
    found: Candidates, scores: Scores, margins: Floats, loud_files: set[str], question: Question, wanted: Wanted
) -> Iterator[tuple[int, tuple[float, bool]]]:
    """A file that is a warning makes its best line one too, and leaves `loud_files` if that line is dismissed."""
    unplaced = {*loud_files}
    for row, probability, margin in zip(scores.rows.tolist(), scores.probability.tolist(), margins, strict=True):
        path = found.hits.texts[found.file[row]].path
        warn = bool(margin > 0 or path in unplaced) and not is_silenced(wanted.settings, question.given, path)
        if warn and is_dismissed(wanted.settings, question.changed, path, _around(*found.place(row))):
            warn = False
            loud_files.discard(path)
        unplaced.discard(path)
        if (warn or not wanted.only_warnings) and not wanted.hides(path):
            yield row, (round(probability, 4), warn)


def _around(text: Text, line: int) -> Iterator[str]:
    """The lines that a place stands for. As a change grows, another of them may be the one that is shown."""
    return (one.decode() for one in text.lines.stripped[max(line - 1 - NEAR, 0) : line + NEAR])


def _places(
    model: LineModel, found: Candidates, shown: Mapping[int, tuple[float, bool]], files: Sequence[Suggestion]
) -> list[Place]:
    from coupdate.sources.parsing.outline import symbols_at

    lines = defaultdict(list)
    for text, line in map(found.place, shown):
        lines[text].append(line)
    symbols = {text: iter(symbols_at(text.path, text.lines.content.decode(), own)) for text, own in lines.items()}
    of_files = {file.path: [*map(Reason, file.reasons, file.evidence)] for file in files}
    places = []
    for row, reasons in zip(shown, explain(model, found, np.array([*shown]), of_files), strict=True):
        (text, line), (probability, warn) = found.place(row), shown[row]
        written = text.lines.stripped[line - 1].decode()[:LONGEST_TEXT]
        why = [sentence for sentence, _ in reasons], [evidence for _, evidence in reasons]
        level = "likely" if warn else None
        places.append(Place(text.path, line, next(symbols[text]), written, probability, warn, level, *why))  # type: ignore[arg-type]
    return places
