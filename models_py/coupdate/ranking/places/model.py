"""The line model as data, and how it orders, weighs and warns about candidate lines."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from coupdate.bundled import SHIPPED
from coupdate.learning.network import Floats, Network, stack, unstack
from coupdate.ranking.model import alarm_threshold, mean_logit, sigmoid
from coupdate.ranking.places.clues import KINDS
from coupdate.ranking.places.features import RankedFile
from coupdate.ranking.places.lines import NEAR, Positions
from coupdate.ranking.places.patterns import least_alarms

SHIPPED_FILE = SHIPPED / "places.npz"
CHECKED_PLACES = 3  # only a question's best few places can be warnings
_APART = 2 * NEAR

Doubles = NDArray[np.float64]


@dataclass(frozen=True)
class Scores:
    rows: Positions  # the candidates to show, best first
    probability: Doubles  # for each of those
    alarm: Floats  # the checker's logit that it was forgotten
    logit: Floats  # for each candidate


@dataclass(frozen=True)
class LineModel:
    names: tuple[str, ...]  # of the features
    mean: Floats  # with `scale`, standardises each
    scale: Floats
    rankers: tuple[Network, ...]
    checkers: tuple[Network, ...]
    calibration: Doubles  # a weight for each column of `calibration_inputs`
    file_weights: Doubles  # and of `file_inputs`
    complete_alarms: Floats  # the highest alarm of each complete change, in repositories that it had not learned from

    @classmethod
    @cache
    def shipped(cls) -> Self:
        with np.load(SHIPPED_FILE, allow_pickle=False) as saved:
            networks = unstack(saved, "ranker"), unstack(saved, "checker")
            fitted = saved["calibration"], saved["file_weights"], saved["complete_alarms"]
            return cls(tuple(saved["names"].tolist()), saved["mean"], saved["scale"], *networks, *fitted)

    def to_bytes(self) -> bytes:
        content = io.BytesIO()
        plain = ("names", "mean", "scale", "calibration", "file_weights", "complete_alarms")
        arrays: dict[str, Any] = {name: getattr(self, name) for name in plain}
        np.savez(content, **arrays, **stack(self.rankers, "ranker"), **stack(self.checkers, "checker"))  # type: ignore[arg-type]
        return content.getvalue()

    def inputs(self, values: NDArray[Any]) -> Floats:
        inputs: Floats = (values.astype(np.float32) - self.mean) / self.scale
        return inputs

    def logits(self, values: NDArray[Any]) -> Floats:
        return mean_logit(self.rankers, self.inputs(values))

    def score(self, values: NDArray[Any], file: Positions, line: Positions, top: int) -> Scores:
        logit = self.logits(values)
        rows = spread(logit, file, line, top)
        alarm = np.full(len(rows), -np.inf, np.float32)
        shown, best = self._most_telling(values, file, line, rows), rows[:CHECKED_PLACES]
        least = least_alarms(self.names, values[shown[:CHECKED_PLACES]], logit[best])
        alarm[:CHECKED_PLACES] = np.maximum(mean_logit(self.checkers, self.inputs(values[best])), least)
        logit[rows], logit[shown] = logit[shown], logit[rows]
        return Scores(shown, sigmoid(calibration_inputs(logit, shown) @ self.calibration), alarm, logit)

    def _most_telling(self, values: NDArray[Any], file: Positions, line: Positions, rows: Positions) -> Positions:
        """The networks score a stretch of lines. Show the one that holds the clues, and not a line beside it."""
        pulls = [KINDS[name.removesuffix(":own")].pull if name.endswith(":own") else 0 for name in self.names]
        own = values @ np.array(pulls, np.float32)
        is_near = (file == file[rows, None]) & (abs(line - line[rows, None]) <= NEAR)
        best = np.where(is_near, own, -1).argmax(axis=1)
        return np.where(own[best] > 1.5 * own[rows] + 0.03, best, rows)

    def threshold(self, false_alarm_rate: float) -> float:
        return alarm_threshold(self.complete_alarms, false_alarm_rate)

    def files(self, ranked: Sequence[RankedFile], logits: Mapping[str, Floats]) -> Doubles:
        """Each file's probability, now that the logits of its lines are known.

        A file whose lines were not seen keeps its own, unless that would put it before one that it followed.
        """
        probability = np.array([file.probability for file in ranked])
        seen = [at for at, file in enumerate(ranked) if file.path in logits]
        if seen:
            probability[seen] = sigmoid(file_inputs([ranked[at] for at in seen], logits) @ self.file_weights)
            probability[seen[-1] + 1 :] = np.minimum(probability[seen[-1] + 1 :], probability[seen].min())
        return probability


def spread(logit: Floats, file: Positions, line: Positions, top: int) -> Positions:
    """The best rows, leaving out each that lies so near a better one that both would mean the same edit."""
    rows: list[int] = []
    left = logit.copy()
    while len(rows) < top and np.isfinite(left[best := int(left.argmax())]):
        rows.append(best)
        left[(file == file[best]) & (abs(line - line[best]) <= _APART)] = -np.inf
    return np.array(rows, np.intp)


def calibration_inputs(logit: Floats, rows: Positions) -> Doubles:
    """Only the first column differs within a question, so probabilities keep the order of the logits."""
    return np.column_stack([logit[rows], np.full(len(rows), _log_total(logit)), np.ones(len(rows))])


def file_inputs(ranked: Sequence[RankedFile], logits: Mapping[str, Floats]) -> Doubles:
    own = np.clip([file.probability for file in ranked], 1e-4, 0.999)
    lines = [(logits[file.path].max(), _log_total(logits[file.path])) for file in ranked]
    return np.column_stack([np.log(own / (1 - own)), lines, np.ones(len(own))])


def by_file(paths: Sequence[str], file: Positions, logit: Floats) -> dict[str, Floats]:
    """The candidates of a file are together."""
    starts = np.flatnonzero(np.diff(file, prepend=-1))
    return dict(zip((paths[at] for at in file[starts]), np.split(logit, starts[1:]), strict=True))


def _log_total(logit: Floats) -> float:
    return float(np.log(np.exp(logit.astype(np.float64)).sum()))
