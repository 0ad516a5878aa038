"""Answers questions from a warehouse, with DuckDB and NumPy alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from coupdate.errors import CoupdateError
from coupdate.learning.network import Floats
from coupdate.ranking import features as feature_sql
from coupdate.ranking.answering.dismissals import is_dismissed, is_silenced
from coupdate.ranking.answering.question import Question, stage
from coupdate.ranking.answering.reasons import explain, falls
from coupdate.ranking.answering.results import Suggestion
from coupdate.ranking.features import Evidence, Features
from coupdate.ranking.model import Model
from coupdate.ranking.places.pointers import Read
from coupdate.settings.check import CheckSettings
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_DEFAULTS = CheckSettings()
_MOST_GENERATED = 2  # in one answer, unless the question itself is about such files


@dataclass(frozen=True)
class Ranking:
    """The rows to show: by question, and best first within one."""

    features: Features
    evidence: Evidence
    paths: list[str]
    probability: NDArray[np.float64]
    is_alarm: NDArray[np.bool_]
    alarm: NDArray[np.float32]  # the checker's logit
    inputs: Floats  # the ranker's

    def take(self, rows: NDArray[np.intp]) -> Self:
        evidence = {name: column[rows] for name, column in self.evidence.items()}
        scored = self.probability[rows], self.is_alarm[rows], self.alarm[rows], self.inputs[rows]
        return type(self)(self.features.take(rows), evidence, [self.paths[row] for row in rows], *scored)


class Answerer:
    def __init__(self, con: Connection) -> None:
        self.con = con
        stored = database.scalar(con, "select arrays from learned.models where name = 'ranker'")
        self.model = Model.from_bytes(stored) if stored else Model.shipped()
        self.as_of: int = database.scalar(con, "select max(as_of) from files") or 0

    def explained(
        self, batch: Sequence[Question], ranking: Ranking, settings: CheckSettings, read: Read
    ) -> list[list[Suggestion]]:
        """`read` gives the files in which the reasons find their lines."""
        answers: list[list[Suggestion]] = [[] for _ in batch]
        if not ranking.paths:
            return answers
        reasons = explain(
            self.con, self.as_of, batch, ranking.features, ranking.evidence, falls(self.model, ranking.inputs), read
        )
        for row, (number, path) in enumerate(zip(ranking.features.question_id.tolist(), ranking.paths, strict=True)):
            given, changed = batch[number].given, batch[number].changed
            warn = bool(ranking.is_alarm[row]) and not (
                is_silenced(settings, given, path) or is_dismissed(settings, changed, path)
            )
            probability = round(float(ranking.probability[row]), 4)
            sentences, evidence = [text for text, _ in reasons[row]], [cited for _, cited in reasons[row]]
            answers[number].append(Suggestion(path, probability, warn, sentences, "likely" if warn else None, evidence))
        return answers

    def rank(
        self, questions: Sequence[Question], top: int, settings: CheckSettings = _DEFAULTS, rate: float | None = None
    ) -> Ranking:
        """The learned alarms may have a false alarm `rate` of their own. The sure cases have that of the settings."""
        stage(self.con, questions, self.as_of)
        features, evidence = feature_sql.compute(self.con, with_evidence=True)
        if features.names != self.model.names:
            raise CoupdateError("Another version of coupdate built this warehouse. Run `coupdate build`.")
        scores = self.model.score(features, inputs := self.model.inputs(features))
        logit = np.where(_crowding(features, scores.logit), -np.inf, scores.logit)
        places = features.places(logit)
        is_alarm = scores.alarm > self.model.threshold(settings.false_alarm_rate if rate is None else rate)
        is_alarm |= scores.floor > self.model.threshold(settings.false_alarm_rate)
        rows = np.flatnonzero((places < top) & np.isfinite(logit))
        rows = rows[np.lexsort((places[rows], features.question_id[rows]))]
        paths = evidence["why_path"].tolist()
        return Ranking(features, evidence, paths, scores.probability, is_alarm, scores.alarm, inputs).take(rows)


def _crowding(features: Features, logit: NDArray[np.float32]) -> NDArray[np.bool_]:
    """The candidates to hide, unless the question gives such a file itself.

    A change to a project's own files needs no vendored one. Generated files change many at a time and would fill
    the answer, so only the best two stay.
    """
    vendored, generated = (
        (features[f"role_{role}"] > 0) & (features[f"asked_{role}"] == 0) for role in ("vendored", "generated")
    )
    foreign = vendored & (features["asked_files"] > 0)
    bulk = (vendored | generated) & ~foreign
    crowding: NDArray[np.bool_] = foreign | (
        bulk & (features.places(np.where(bulk, logit, -np.inf)) >= _MOST_GENERATED)
    )
    return crowding
