"""Answers descriptions: the files, and on request the lines in them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from coupdate.ranking.answering.answer import Answerer
from coupdate.ranking.answering.results import LONGEST_TEXT, Place, Suggestion
from coupdate.ranking.answering.wording import Reason
from coupdate.ranking.described import reasons
from coupdate.ranking.described.features import of_files
from coupdate.ranking.described.matches import SOURCE, Doubles
from coupdate.ranking.described.model import Weights
from coupdate.ranking.described.passages import of_passages
from coupdate.ranking.described.study import Studies, Study
from coupdate.ranking.places.model import spread
from coupdate.ranking.places.pointers import Read
from coupdate.settings.check import CheckSettings

_MOST = 100  # files, and places
_FILES_WITH_PLACES = 12
_OUTDOES = 2  # times as likely
_FREE_TESTS, _LEADING_SOURCES = 4, 3


def locate(
    answerer: Answerer, abouts: Sequence[str], read: Read, hides: Callable[[str], bool], top: int, *, places: bool
) -> Iterator[tuple[list[Suggestion], list[Place]]]:
    """The answer to each description. Nothing else may be asked of the `answerer` until the last is given."""
    studies, top = Studies(answerer, abouts), min(top, _MOST)
    for study in studies.each(read):
        probability = _uncrowded(study, file_probabilities(study))
        order = [at for at in np.argsort(-probability, kind="stable").tolist() if not hides(study.paths[at])]
        rows = study.rows[order[:top]]
        ranked = answerer.explained(studies.summaries, study.ranking.take(rows[rows >= 0]), CheckSettings(), read)
        told = {one.path: [*map(Reason, one.reasons, one.evidence)] for answer in ranked for one in answer}
        why = {at: reasons.of_file(study, at, told.get(study.paths[at], [])) for at in order[:top]}
        files = [_suggestion(study.paths[at], probability[at], own) for at, own in why.items()]
        yield files, [*_places(study, best_lines(study, probability, order, top), why)] if places else []


def file_probabilities(study: Study) -> Doubles:
    """Without the text of any file, as in a warehouse of logs, the file ranker's answer stands."""
    if not study.matches.texts:
        return study.of_ranker(study.ranking.probability)
    return Weights.shipped().files.probabilities(of_files(study), np.zeros(len(study.paths), np.intp))


def _uncrowded(study: Study, probability: Doubles) -> Doubles:
    """Puts all but the best few tests behind the best source files.

    Each file is scored alone, so dozens of tests can resemble a report's sample, though a fix changes few of them.
    """
    roles = np.array([text.role for text in study.matches.texts], str)
    sources = np.sort(probability[np.flatnonzero(np.isin(roles, SOURCE))])[-_LEADING_SOURCES:]
    tests = np.flatnonzero(study.of_ranker(study.ranking.features["role_test"]))
    crowd = tests[np.argsort(-probability[tests], kind="stable")][_FREE_TESTS:]
    if len(sources) and len(crowd) and probability[crowd[0]] > sources[0]:
        probability[crowd] *= 0.99 * sources[0] / probability[crowd[0]]
    return probability


def best_lines(study: Study, of_file: Doubles, order: Sequence[int], top: int) -> dict[int, float]:
    """The likeliest lines, with their probabilities. A test or document has some only if it far outdoes all source."""
    roles = {at: study.matches.texts[at].role for at in order if at < len(study.matches.texts)}
    sources = [at for at, role in roles.items() if role in SOURCE]
    # With a quoted message in the source, other files only repeat it.
    least = np.inf if study.pointed.literals else _OUTDOES * of_file[sources].max(initial=0)
    others = [at for at, role in roles.items() if role not in (*SOURCE, "changelog") and of_file[at] > least]
    if not (files := [*others, *sources][:_FILES_WITH_PLACES]):
        return {}
    passages = of_passages(study, files)
    probability = of_file[passages.file] * Weights.shipped().passages.probabilities(passages.columns, passages.file)
    rows = spread(probability.astype(np.float32), passages.file, passages.line, top)
    return dict(zip(passages.line[rows].tolist(), probability[rows].tolist(), strict=True))


def _suggestion(path: str, probability: float, told: list[Reason]) -> Suggestion:
    sentences, evidence = [sentence for sentence, _ in told], [cited for _, cited in told]
    return Suggestion(path, round(float(probability), 4), False, sentences, None, evidence)


def _places(study: Study, lines: dict[int, float], of_files: dict[int, list[Reason]]) -> Iterator[Place]:
    from coupdate.sources.parsing.outline import symbols_at

    placed = {line: study.matches.place(line) for line in lines}
    numbers = defaultdict(list)
    for text, number in placed.values():
        numbers[text].append(number)
    symbols = {text: iter(symbols_at(text.path, text.lines.content.decode(), own)) for text, own in numbers.items()}
    for line, (text, number) in placed.items():
        told = reasons.of_line(study, line, of_files.get(study.paths.index(text.path), []))
        written, chance = text.lines.stripped[number - 1].decode()[:LONGEST_TEXT], round(lines[line], 4)
        sentences, evidence = [sentence for sentence, _ in told], [cited for _, cited in told]
        yield Place(text.path, number, next(symbols[text]), written, chance, False, None, sentences, evidence)
