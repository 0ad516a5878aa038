"""The ranker and the checker as data, and how they score candidates."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from coupdate.bundled import SHIPPED
from coupdate.learning.network import Floats, Network, stack, unstack
from coupdate.ranking.features import Features

SHIPPED_FILE = SHIPPED / "ranker.npz"
CHECKED = 4  # only a question's best few candidates can be warnings

_HABIT = 0.78  # four updates out of four, since a confidence counts one update more than it saw
_NOT_RELATIVE = ("asked_", "role_", "path_", "about_spells_")


@dataclass(frozen=True)
class Scores:
    """One value a candidate."""

    logit: Floats
    probability: NDArray[np.float64]
    alarm: Floats  # the checker's logit that the file was forgotten


@dataclass(frozen=True)
class Model:
    names: tuple[str, ...]
    mean: Floats
    scale: Floats
    rankers: tuple[Network, ...]
    checkers: tuple[Network, ...]
    calibration: NDArray[np.float64]
    quiet: Floats  # the loudest alarm of each held-back complete change

    @classmethod
    def shipped(cls) -> Self:
        return cls.from_bytes(SHIPPED_FILE.read_bytes())

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        with np.load(io.BytesIO(content), allow_pickle=False) as saved:
            networks = unstack(saved, "ranker"), unstack(saved, "checker")
            names = tuple(saved["names"].tolist())
            return cls(names, saved["mean"], saved["scale"], *networks, saved["calibration"], saved["quiet"])

    def to_bytes(self) -> bytes:
        content = io.BytesIO()
        arrays: dict[str, Any] = {
            name: getattr(self, name) for name in ("names", "mean", "scale", "calibration", "quiet")
        }
        arrays |= stack(self.rankers, "ranker") | stack(self.checkers, "checker")
        np.savez(content, **arrays)
        return content.getvalue()

    def inputs(self, features: Features) -> Floats:
        inputs = spread(features)
        inputs -= self.mean
        inputs /= self.scale
        return inputs

    def score(self, features: Features, inputs: Floats | None = None) -> Scores:
        inputs = self.inputs(features) if inputs is None else inputs
        logit = mean_logit(self.rankers, inputs)
        rows, check_inputs = checked(features, inputs, logit)
        alarm = np.full(len(features), -np.inf, np.float32)
        alarm[rows] = mean_logit(self.checkers, check_inputs)
        alarm = np.maximum(alarm, np.maximum(_habit(features), _breakage(features)))
        return Scores(logit, sigmoid(standing(features, logit) @ self.calibration), alarm)

    def threshold(self, false_alarm_rate: float) -> float:
        """The alarm above which that share of complete changes should lie.

        Later changes differ from the held-back ones and trip it more often, so it aims one standard error lower.
        """
        aim = false_alarm_rate - np.sqrt(false_alarm_rate * (1 - false_alarm_rate) / len(self.quiet))
        louder = int(max(aim, 0) * (len(self.quiet) - 1))
        return float(np.sort(self.quiet)[-1 - louder]) if false_alarm_rate else np.inf


def spread(features: Features) -> Floats:
    """Each feature with its long tail drawn in, and again as a share of the question's best."""
    names = input_names(features.names)
    inputs = np.empty((len(features), len(names)), np.float32, order="F")
    for at, name in enumerate(names):  # a column at a time stays in the processor's cache
        values = features[name]
        if at < len(features.names):
            inputs[:, at] = np.log1p(np.sqrt(values))
        else:
            inputs[:, at] = values / (features.per_question(np.maximum, values) + np.float32(1e-6))
    return inputs


def input_names(names: Sequence[str]) -> list[str]:
    """The feature behind each column of `spread`."""
    return [*names, *(name for name in names if not name.startswith(_NOT_RELATIVE))]


def _habit(features: Features) -> Floats:
    """The least alarm for a file that has hardly ever been left out. Such pairs are too rare to learn from."""
    share = np.minimum(features["pair_confidence"], features["pair_confidence_era"]).clip(0.01, 0.999)
    odds = 0.6 * share / (1 - share) / np.maximum(features["asked_files"], 1)
    return np.where(share >= _HABIT, np.log(odds), -np.inf).astype(np.float32)


def _breakage(features: Features) -> Floats:
    """The least alarm for code that imports a changed file and uses a name whose definition the diff removes."""
    is_code = features["role_source"] + features["role_header"] + features["role_test"] > 0
    removed = features["asked_undefined"]
    rare_and_gone = (features["edit_undefined"] >= 0.3) & (features["edit_defines_removed"] == 0) & (removed > 0)
    # Among many removed definitions, one is likely to share its name with something unrelated.
    orphaned = (features["edit_orphans"] > 0) & (removed <= 2)
    breaks = is_code & (features["source_includes_given"] > 0) & (rare_and_gone | orphaned)
    return np.where(breaks, 1, -np.inf).astype(np.float32)


def mean_logit(networks: Sequence[Network], inputs: Floats) -> Floats:
    mean: Floats = np.mean([network.logits(inputs) for network in networks], axis=0)
    return mean


def standing(features: Features, logit: Floats) -> NDArray[np.float64]:
    """What turns a logit into a probability. Only the first column differs within a question, so order is kept."""
    crowd = np.log(features.per_question(np.add, np.exp(logit.astype(np.float64))))
    return np.column_stack([logit, crowd, features["asked_files"] == 0, np.ones(len(logit))])


def checked(features: Features, inputs: Floats, logit: Floats) -> tuple[NDArray[np.intp], Floats]:
    """The rows that the checker looks at, and its inputs: the ranker's, and the ranker's verdict."""
    places = features.places(logit)
    rows = np.flatnonzero((places < CHECKED) & (features["asked_files"] > 0))
    crowd, best = standing(features, logit)[:, 1], features.per_question(np.maximum, logit)
    verdict = np.column_stack([logit, logit - best, logit - crowd, crowd, places == 0, 4 * sigmoid(logit)])
    return rows, np.hstack([inputs[rows], verdict[rows].astype(np.float32)])


def sigmoid(logit: NDArray[Any]) -> NDArray[np.float64]:
    probability: NDArray[np.float64] = 1 / (1 + np.exp(-np.clip(logit.astype(np.float64), -30, 30)))
    return probability
