"""Trains the ranker and the checker: from nothing for the shipped model, and onward from that for one repository."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from coupdate.learning.network import Floats, Network
from coupdate.ranking.model import (
    Model,
    Scores,
    calibration_inputs,
    checker_inputs,
    mean_logit,
    sigmoid,
    unscaled_inputs,
)
from coupdate.ranking.training.examples import CHECK_TASKS, RANKING_TASKS, Examples


@dataclass(frozen=True)
class Recipe:
    networks: int  # their logits are averaged
    hidden: tuple[int, ...]  # the width of each hidden layer
    batch: int
    decay: float  # of the weights
    rates: tuple[float, ...]  # learning rates, with one pass over the examples at each
    adapting_rate: float  # for the one pass over each of a repository's own windows


RANKER = Recipe(
    networks=3, hidden=(128, 64), batch=1024, decay=8e-5, rates=(2e-3, 1e-3, 3e-4, 1e-4), adapting_rate=4e-4
)
CHECKER = Recipe(
    networks=5, hidden=(96, 32), batch=256, decay=3e-4, rates=(1e-3, 1e-3, 5e-4, 2e-4, 1e-4), adapting_rate=1e-4
)

_ADAPTING_BATCH = 256
_ENOUGH_COMPLETE = 300  # with fewer complete changes than this, the shipped model's alarms fill the gap
_CALIBRATION_PULL = 20.0  # the penalty for leaving the shipped calibration, which a few examples must not upset


class Sample(NamedTuple):
    inputs: Floats
    labels: NDArray[np.bool_]
    weights: Floats


def pretrain_ranker(windows: Iterable[Examples]) -> Model:
    """A model from many histories, still without a checker, a calibration and a threshold."""
    samples = []
    for examples in windows:
        samples.append(ranking_sample(examples, unscaled_inputs(examples.features)))
        names = examples.features.names
    sample = joined(samples)
    samples.clear()
    mean, scale = sample.inputs.mean(axis=0, dtype=np.float64), sample.inputs[::7].std(axis=0, dtype=np.float64) + 0.1
    inputs = sample.inputs
    inputs -= mean
    inputs /= scale
    unchanged = np.array([1.0, 0, 0, 0])
    return Model(
        names,
        mean.astype(np.float32),
        scale.astype(np.float32),
        fit(RANKER, sample),
        (),
        unchanged,
        np.zeros(0, np.float32),
    )


def pretrain_checker(model: Model, windows: Iterable[Examples]) -> Model:
    checks = []
    for examples in windows:
        examples = examples.only(CHECK_TASKS)
        inputs = model.inputs(examples.features)
        checks.append(_check_sample(examples, inputs, mean_logit(model.rankers, inputs)))
    return replace(model, checkers=fit(CHECKER, joined(checks)))


class Learner:
    """Takes windows in the order of time. Each is scored before it is learned from, so all serve as a test."""

    def __init__(self, start: Model) -> None:
        self.model = self._start = start
        self._adapted = start.rankers
        self._calibration_inputs: list[NDArray[np.float64]] = []
        self._outcomes: list[NDArray[np.bool_]] = []
        self._complete_alarms: list[Floats] = []

    def score_then_learn(self, examples: Examples) -> Scores:
        inputs = self.model.inputs(examples.features)
        scores = self.hold_back(examples, inputs)
        self._adapted = _continued(self._adapted, RANKER, ranking_sample(examples, inputs))
        self.model = replace(
            self.model,
            # Long steps, averaged with where they began, keep more of what was known than short steps do.
            rankers=tuple(map(Network.halfway_to, self._start.rankers, self._adapted)),
            checkers=_continued(self.model.checkers, CHECKER, _check_sample(examples, inputs, scores.logit)),
        )
        return scores

    def hold_back(self, examples: Examples, inputs: Floats | None = None) -> Scores:
        """Score examples that the networks have not seen, and set the calibration and the threshold by them."""
        features = examples.features
        scores = self.model.score(features, inputs)
        shown = examples.has_task(*RANKING_TASKS) & (features.places(scores.logit) < 20)
        self._calibration_inputs.append(calibration_inputs(features, scores.logit)[shown])
        self._outcomes.append(examples.is_answer[shown])
        self._complete_alarms.append(highest_alarms(examples, scores))

        complete_alarms = np.concatenate(self._complete_alarms)
        lacking = _ENOUGH_COMPLETE - len(complete_alarms)
        if lacking > 0 and len(self._start.complete_alarms):
            borrowed = np.quantile(self._start.complete_alarms, (np.arange(lacking) + 0.5) / lacking, method="nearest")
            complete_alarms = np.concatenate([complete_alarms, borrowed])
        calibration = _calibrate(
            np.vstack(self._calibration_inputs), np.concatenate(self._outcomes), self._start.calibration
        )
        self.model = replace(self.model, calibration=calibration, complete_alarms=complete_alarms)
        return scores


def highest_alarms(examples: Examples, scores: Scores) -> Floats:
    """The highest alarm of each complete change, as `check` would see it: with its diff, wherever there are diffs."""
    starts = examples.features.starts
    has_diff = examples.features["asked_diff"][starts] > 0
    complete = examples.has_task("complete")[starts] & (has_diff | ~has_diff.any())
    alarms: Floats = np.maximum.reduceat(scores.alarm, starts)[complete]
    return alarms


def ranking_sample(examples: Examples, inputs: Floats) -> Sample:
    """All answers, and a sample of the other candidates, which are far more.

    The lower a candidate's blend, the less likely it is drawn, and the more it weighs to make up for that.
    """
    features = examples.features
    kept = np.where(examples.is_answer, 1, np.clip(7 / (features.places(features["blend"]) + 1), 0.1, 1))
    drawn = np.random.default_rng(0).random(len(kept)) < kept
    rows = np.flatnonzero(drawn & ~examples.has_task("complete"))
    # A change of many files must not outweigh many small ones.
    weights = 1 / (kept[rows] * np.sqrt(examples.each_row(pl.col("answers"))[rows]))
    return Sample(inputs[rows], examples.is_answer[rows], weights.astype(np.float32))


def _check_sample(examples: Examples, inputs: Floats, logit: Floats) -> Sample:
    rows, check_inputs = checker_inputs(examples.features, inputs, logit)
    wanted = examples.has_task(*CHECK_TASKS)[rows]
    return Sample(check_inputs[wanted], examples.is_answer[rows[wanted]], np.ones(wanted.sum(), np.float32))


def joined(samples: Sequence[Sample]) -> Sample:
    parts: list[Any] = [np.concatenate(part) for part in zip(*samples, strict=True)]
    return Sample(*parts)


def fit(recipe: Recipe, sample: Sample) -> tuple[Network, ...]:
    networks = []
    for member in range(recipe.networks):
        network = Network.random([sample.inputs.shape[1], *recipe.hidden], member)
        for turn, rate in enumerate(recipe.rates):
            network = network.trained(
                *sample, rate=rate, decay=recipe.decay, batch=recipe.batch, seed=member * 100 + turn
            )
        networks.append(network)
    return tuple(networks)


def _continued(networks: Sequence[Network], recipe: Recipe, sample: Sample) -> tuple[Network, ...]:
    if not sample.labels.any():
        return tuple(networks)
    return tuple(
        network.trained(*sample, rate=recipe.adapting_rate, decay=recipe.decay, batch=_ADAPTING_BATCH, seed=member)
        for member, network in enumerate(networks)
    )


def _calibrate(
    inputs: NDArray[np.float64], outcomes: NDArray[np.bool_], earlier: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Logistic regression with its penalty centred on the earlier weights, which scikit-learn's cannot do."""
    from scipy.optimize import minimize

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logit, moved = inputs @ weights, weights - earlier
        value = np.logaddexp(0, logit).sum() - logit[outcomes].sum() + _CALIBRATION_PULL * moved @ moved / 2
        return float(value), (sigmoid(logit) - outcomes) @ inputs + _CALIBRATION_PULL * moved

    # The logit's weight stays positive, so that a better place never has a lower probability.
    rising = [(0.2, None)] + [(None, None)] * (len(earlier) - 1)
    weights: NDArray[np.float64] = minimize(loss, earlier, jac=True, bounds=rising).x
    return weights
