"""A linear model over a corpus's counts, as plain arrays."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, hstack

from coupdate.issues.corpus import BLOCK_LENGTHS
from coupdate.issues.hashing import BITS, Floats, Indices

_LENGTHS = np.array(list(BLOCK_LENGTHS.values()), np.float32)


@dataclass(frozen=True)
class Weighting:
    """The columns in use, and how much each counts."""

    columns: Indices
    scale: Floats

    @classmethod
    def fit(cls, counts: csr_array, labels: Indices, min_issues: int) -> "Weighting":
        """Rare columns count more, and so do those whose frequency differs between types.

        The second is the naive Bayes ratio of Wang and Manning, "Baselines and Bigrams" (ACL 2012).
        """
        issues = np.bincount(counts.indices, minlength=counts.shape[1])
        columns = np.flatnonzero(issues >= min_issues).astype(np.int32)
        kept, blocks = counts[:, columns], columns >> BITS
        shares = []
        for label in np.unique(labels):
            found = np.bincount(kept[labels == label].indices, minlength=len(columns)) + 1.0
            shares.append(np.log(found / np.bincount(blocks, found)[blocks]))
        rarity = np.sqrt(1 + np.log((1 + len(labels)) / (1 + issues[columns])))
        return cls(columns, rarity * (0.5 + np.ptp(shares, axis=0)))

    def apply(self, counts: csr_array) -> tuple[csr_array, Floats]:
        """The features, and by what each row's blocks were multiplied to reach their lengths."""
        features = counts[:, self.columns]
        features.data *= self.scale.astype(np.float32)[features.indices]
        starts = np.arange(counts.shape[0], dtype=np.int32) * len(_LENGTHS)
        cells = np.repeat(starts, np.diff(features.indptr)) + (self.columns >> BITS)[features.indices]
        squares = np.zeros((len(starts), len(_LENGTHS)), np.float32)
        np.add.at(squares.ravel(), cells, features.data**2)
        stretch = _LENGTHS / np.sqrt(np.where(squares > 0, squares, 1))
        features.data *= stretch.ravel()[cells]
        return features, stretch


@dataclass(frozen=True)
class Linear:
    """`weights` has a column for each type, or a single one that sets the second of two types against the first."""

    weighting: Weighting
    weights: Floats
    bias: Floats

    def read(self, counts: csr_array, rows: Indices) -> "Voice":
        features, stretch = self.weighting.apply(counts if len(rows) == counts.shape[0] else counts[rows])
        return Voice(self, rows, features @ self.weights.astype(np.float32) + self.bias, stretch)


@dataclass(frozen=True)
class Voice:
    """What a model said of some rows, which are sorted."""

    model: Linear
    rows: Indices
    scores: Floats
    stretch: Floats


def scores_of(voices: list[Voice]) -> Floats:
    """The scores in order, from voices that between them have read each row once."""
    order = np.argsort(np.concatenate([voice.rows for voice in voices]))
    return np.concatenate([voice.scores for voice in voices])[order]


def fit_linear(
    counts: csr_array,
    labels: Indices,
    trackers: Indices,
    *,
    c: float = 1.2,
    min_issues: int = 2,
    row_weights: Floats | None = None,
) -> list[Linear]:
    """Balanced logistic regression: the model that all trackers share, then one for each tracker from 1 up.

    Such a tracker gets a second copy of the features (Daumé, "Frustratingly Easy Domain Adaptation", ACL 2007).
    """
    from sklearn.linear_model import LogisticRegression

    weighting = Weighting.fit(counts, labels, min_issues)
    shared = weighting.apply(counts)[0]
    copies = [shared * (trackers == own)[:, None] for own in range(1, trackers.max() + 1)]
    features = hstack([shared, *copies], format="csr") if copies else shared
    features.eliminate_zeros()
    if row_weights is None:
        row_weights = len(labels) / (labels.max() + 1) / np.bincount(labels)[labels]
    fits = [
        LogisticRegression(C=c, solver="liblinear", dual=True, tol=0.1, max_iter=1000, random_state=0).fit(
            features, labels == label, sample_weight=row_weights
        )
        for label in (range(labels.max() + 1) if labels.max() > 1 else [1])
    ]
    weights, *extras = np.split(np.column_stack([fit.coef_[0] for fit in fits]), 1 + len(copies))
    common = Linear(weighting, weights, np.array([fit.intercept_[0] for fit in fits]))
    return [common, *(replace(common, weights=weights + extra) for extra in extras)]
