"""The weights for files and for passages, and how scores become probabilities."""

from functools import cache
from typing import Self

import msgspec
import numpy as np

from coupdate.bundled import SHIPPED
from coupdate.ranking.described.features import Columns
from coupdate.ranking.described.matches import Doubles
from coupdate.ranking.model import sigmoid
from coupdate.ranking.places.lines import Positions

SHIPPED_FILE = SHIPPED / "described.json"
# A quoted message is too rare to earn a weight, but may be all that a report has, so it closes this share of the gap
# to 1. In training, about a fifth of the files that had a long one and little else were right.
_LITERAL_GAIN = 0.2


class Scorer(msgspec.Struct, frozen=True):
    """A weighted sum. Its rows compete in groups: the files of a question, or the passages of a file."""

    weights: dict[str, float]  # by feature
    calibration: list[float]  # a weight for each column of `calibration_inputs`

    def scores(self, columns: Columns) -> Doubles:
        scores: Doubles = np.sum([weight * columns[name] for name, weight in self.weights.items()], axis=0)
        return scores

    def probabilities(self, columns: Columns, group: Positions) -> Doubles:
        chance = sigmoid(calibration_inputs(self.scores(columns), group) @ self.calibration)
        raised: Doubles = chance + _LITERAL_GAIN * columns["literal:line"] ** 3 * (1 - chance)
        return raised


class Weights(msgspec.Struct, frozen=True):
    files: Scorer
    passages: Scorer  # its probabilities hold if the file changes

    @classmethod
    @cache
    def shipped(cls) -> Self:
        return msgspec.json.decode(SHIPPED_FILE.read_bytes(), type=cls)


def calibration_inputs(scores: Doubles, group: Positions) -> Doubles:
    """Only the first column differs within a group, so probabilities keep the order of the scores."""
    return np.column_stack([scores, np.log(np.bincount(group, np.exp(scores))[group]), np.ones(len(scores))])
