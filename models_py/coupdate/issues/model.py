"""The default classifier.

Stage one is logistic regression on the project's own text. Stage two weighs its out-of-fold scores, the
shipped model's opinion and the reporter's record, and so also calibrates the probabilities.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from coupdate.issues.corpus import Corpus
from coupdate.issues.hashing import Floats, Indices
from coupdate.issues.labels import UNKNOWN
from coupdate.issues.linear import Voice, fit_linear, scores_of
from coupdate.issues.reporters import reporter_features
from coupdate.issues.shipped import Opinion

FOLDS = 5
_MIN_TRACKER_LABELS = 50
_MAX_TRACKERS = 12
# Stage two starts from these weights, and leaves them as far as the labels give reason to.
_START_OWN, _START_SHIPPED, _STIFFNESS = 0.7, 0.6, 5.0


@dataclass(frozen=True)
class Verdict:
    """A probability for each issue and type, with bug as the last type.

    Each voice comes with what a unit of its scores adds to each issue's log-odds of being a bug.
    """

    probabilities: Floats
    voices: list[tuple[Voice, Floats]]


def folds(labels: Indices, count: int) -> Iterator[tuple[Indices, Indices]]:
    """Training rows and held-out rows. Each label is dealt evenly, and in the same way each time."""
    known = np.random.default_rng(0).permutation(np.flatnonzero(labels != UNKNOWN))
    known = known[np.argsort(labels[known], kind="stable")]
    dealt = np.arange(len(known)) % count
    for fold in range(count):
        yield np.sort(known[dealt != fold]), np.sort(known[dealt == fold])


def rounds(labels: Indices, count: int) -> list[tuple[Indices, Indices]]:
    """Each fold from the other folds, then the unlabelled rows from all of them: no row is scored by its own label."""
    last = (np.flatnonzero(labels != UNKNOWN), np.flatnonzero(labels == UNKNOWN))
    return [(train, rows) for train, rows in (*folds(labels, count), last) if len(rows)]


def learned_verdict(corpus: Corpus, opinion: Opinion, labels: Indices) -> Verdict:
    """`labels` are UNKNOWN or count from 0, with bug the highest. Each must occur at least twice."""
    bug = labels.max()
    plan = rounds(labels, FOLDS)
    trackers = _tracker_numbers(corpus.issues, labels)
    voices = []
    for train, rows in plan:
        models = fit_linear(corpus.counts[train], labels[train], trackers[train])
        voices += [models[own].read(corpus.counts, rows[trackers[rows] == own]) for own in np.unique(trackers[rows])]
    own_scores = scores_of(voices)
    width = own_scores.shape[1]
    record = reporter_features(corpus.issues, np.where(labels == UNKNOWN, UNKNOWN, labels == bug))
    features = np.column_stack([own_scores, opinion.logits, record, np.ones(len(corpus))])

    start = np.zeros((features.shape[1], bug + 1))
    start[:width, -width:] = _START_OWN * np.eye(width)
    start[width, bug] = _START_SHIPPED
    probabilities = np.zeros((len(corpus), bug + 1))
    gains = np.zeros((len(corpus), width + 1))
    for train, rows in plan:
        weights = _fit_stage_two(features[train], labels[train], start)
        probabilities[rows] = softmax(features[rows] @ weights, axis=1)
        gains[rows] = (weights[:, bug] - weights[:, :bug].mean(axis=1))[: width + 1]
    own_gains, shipped_gains = gains[:, :width], gains[:, width:] * opinion.familiarity[:, None]
    return Verdict(
        probabilities, [(voice, own_gains) for voice in voices] + [(voice, shipped_gains) for voice in opinion.voices]
    )


def _tracker_numbers(issues: pl.DataFrame, labels: Indices) -> Indices:
    """From 1 for the trackers with labels enough for weights of their own, if there are several; else 0."""
    sizes = issues.filter(labels != UNKNOWN).group_by("tracker").len().drop_nulls()
    large = sizes.filter(pl.col("len") >= _MIN_TRACKER_LABELS).sort("len", "tracker")["tracker"].tail(_MAX_TRACKERS)
    numbers = {name: number for number, name in enumerate(large, 1)} if len(large) > 1 else {}
    return np.array([numbers.get(name, 0) for name in issues["tracker"]])


def _fit_stage_two(features: Floats, labels: Indices, start: Floats) -> Floats:
    """Multinomial logistic regression that is drawn to `start`. scikit-learn's can only be drawn to zero."""
    truth = np.eye(start.shape[1])[labels]
    stiffness = np.append(np.full(len(start) - 1, _STIFFNESS), 0.5)[:, None]  # the intercept is nearly free

    def loss(flat: Floats) -> tuple[float, Floats]:
        moved = flat.reshape(start.shape)
        logs = log_softmax(features @ (start + moved), axis=1)
        slope = features.T @ (np.exp(logs) - truth) + 2 * stiffness * moved
        return ((stiffness * moved**2).sum() - (logs * truth).sum()) / len(labels), slope.ravel() / len(labels)

    found = minimize(loss, np.zeros(start.size), jac=True, method="L-BFGS-B")
    return np.asarray(start + found.x.reshape(start.shape))
