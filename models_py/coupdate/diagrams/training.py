"""Learns a model from labelled images together with the generated ones."""

import math
import warnings
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from coupdate.diagrams.arrays import Mask
from coupdate.diagrams.examples import Examples, generated
from coupdate.diagrams.kinds import KINDS, STATIC_KINDS
from coupdate.diagrams.model import KindNetwork, Model
from coupdate.diagrams.paper.learners import BaggedPart
from coupdate.learning.forest import Forest

MIN_REAL_SHARE = 0.25  # of the number of generated pictures, so that a small folder still counts
NETWORK_SHARE = 0.5


class Rows(NamedTuple):
    features: NDArray[np.float32]
    is_static_uml: Mask
    kind: NDArray[np.str_]


def _training_rows(examples: Examples) -> Rows:
    made, made_kind = generated()
    images, copies, width = examples.features.shape
    # Repeating rows is far quicker than weighting them.
    repeats = math.ceil(MIN_REAL_SHARE * len(made) / (images * copies))
    return Rows(
        np.vstack([examples.features.reshape(-1, width).repeat(repeats, axis=0), made]).astype(np.float32),
        np.append(examples.is_static_uml.repeat(copies * repeats), np.isin(made_kind, STATIC_KINDS)),
        np.append(examples.kind.repeat(copies * repeats), made_kind),
    )


def _fit_forest(rows: Rows) -> Forest:
    boosting = HistGradientBoostingClassifier(
        max_iter=200, max_leaf_nodes=15, max_features=0.15, max_bins=32, early_stopping=False, random_state=0
    )
    return Forest.from_boosting(boosting.fit(rows.features, rows.is_static_uml))


def _fit_network(rows: Rows) -> KindNetwork:
    """One small network for the kind, which is far quicker to fit than a forest for each."""
    known = rows.kind != ""
    features, kinds = rows.features[known], [KINDS.index(kind) for kind in rows.kind[known]]
    mean, scale = features.mean(axis=0), features.std(axis=0) + 8
    network = MLPClassifier((128,), alpha=0.03, max_iter=25, learning_rate_init=0.002, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Stopping early is intended.
        network.fit((features - mean) / scale, kinds)
    (hidden, output), (hidden_bias, output_bias) = network.coefs_, network.intercepts_
    return KindNetwork(hidden / scale[:, None], hidden_bias - (mean / scale) @ hidden, output, output_bias)


def fit_default(examples: Examples) -> Model:
    """Without the paper's rules."""
    rows = _training_rows(examples)
    # The network learns nothing from an image without a kind, so then it must not overrule that image's label.
    share = 0 if "" in examples.kind else NETWORK_SHARE
    return Model(_fit_forest(rows), _fit_network(rows), [], share)


def train(examples: Examples) -> Model:
    part = BaggedPart(random_state=0).fit(examples.attributes, examples.is_static_uml)
    return replace(fit_default(examples), rules=part.rules_)
