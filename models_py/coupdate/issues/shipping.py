"""Trains the shipped model."""

from dataclasses import replace

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from coupdate.issues.corpus import Corpus
from coupdate.issues.hashing import Floats, Indices
from coupdate.issues.labels import BUG
from coupdate.issues.linear import Linear, fit_linear
from coupdate.issues.shipped import Shipped, fingerprints
from coupdate.progress import track

# A column must be in this many issues. That keeps the file small, and free of any one issue's text.
MIN_ISSUES = 8


def train_shipped(issues: pl.DataFrame) -> Shipped:
    """`issues` all have a `label`, and a `family`: trackers that share people or products have the same one."""
    issues = issues.with_columns(reporter=pl.lit(None, pl.String), is_bug=pl.col("label") == BUG)
    counts = Corpus(issues).counts
    labels = issues["is_bug"].cast(pl.Int64).to_numpy()
    families = issues["family"].rank("dense").to_numpy()
    # Bugs and others weigh the same in each tracker, and a large tracker counts for less than its size.
    weights = issues.select(pl.len().over("tracker") ** 0.6 / pl.len().over("tracker", "is_bug")).to_series().to_numpy()
    weights = weights / weights.mean()

    models = []
    unseen = np.zeros(len(labels))
    for family in track(range(families.max() + 1), "Training"):
        kept = families != family
        (model,) = fit_linear(
            counts[kept],
            labels[kept],
            np.zeros(kept.sum(), int),
            c=0.5,
            min_issues=MIN_ISSUES,
            row_weights=weights[kept],
        )
        unseen[~kept] = model.read(counts, np.flatnonzero(~kept)).scores[:, 0]
        models.append(model)
    models = [
        _calibrated(model, unseen[families != family], labels[families != family], weights[families != family])
        for family, model in enumerate(models)
    ]
    seen, first = np.unique(fingerprints(issues), return_index=True)
    return Shipped(models, seen, families[first].astype(np.uint8))


def _calibrated(model: Linear, scores: Floats, labels: Indices, weights: Floats) -> Linear:
    """Be only as sure as the models were right on families that they had not seen."""
    fit = LogisticRegression().fit(scores[:, None], labels, sample_weight=weights)
    slope = fit.coef_[0, 0]
    return replace(model, weights=model.weights * slope, bias=model.bias * slope + fit.intercept_)
