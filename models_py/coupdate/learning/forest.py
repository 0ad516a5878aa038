"""Gradient-boosted trees as arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

_CELLS_AT_ONCE = 100_000  # rows times trees; keeps the working set in the processor's cache


@dataclass(frozen=True)
class Forest:
    """The nodes of all trees, end to end. A leaf is its own child."""

    roots: NDArray[np.int32]  # iteration by output
    feature: NDArray[np.int32]
    threshold: NDArray[np.float64]
    missing_goes_right: NDArray[np.bool_]
    children: NDArray[np.int32]  # node by (left, right)
    value: NDArray[np.float32]
    baseline: NDArray[np.float64]

    @classmethod
    def from_boosting(cls, model: Any) -> Self:
        """Copy a fitted `HistGradientBoostingClassifier` that has no categorical feature."""
        trees = [tree.nodes for iteration in model._predictors for tree in iteration]
        sizes = [len(tree) for tree in trees]
        starts = np.cumsum([0, *sizes[:-1]])
        nodes = np.concatenate(trees)
        children = np.column_stack([nodes["left"], nodes["right"]]) + np.repeat(starts, sizes)[:, None]
        leaves = np.flatnonzero(nodes["is_leaf"])
        children[leaves] = leaves[:, None]
        return cls(
            roots=starts.reshape(len(model._predictors), -1).astype(np.int32),
            feature=nodes["feature_idx"].astype(np.int32),
            threshold=nodes["num_threshold"].astype(np.float64),
            missing_goes_right=nodes["missing_go_to_left"] == 0,
            children=children.astype(np.int32),
            value=np.where(nodes["is_leaf"], nodes["value"], 0).astype(np.float32),
            baseline=np.ravel(model._baseline_prediction).astype(np.float64),
        )

    def to_arrays(self, prefix: str = "") -> dict[str, NDArray[Any]]:
        return {prefix + field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], prefix: str = "") -> Self:
        return cls(**{field.name: arrays[prefix + field.name] for field in fields(cls)})

    def logits(self, features: NDArray[Any]) -> NDArray[np.float64]:
        """As scikit-learn's `decision_function`: one value a row for two classes, else one a row and class."""
        step = max(_CELLS_AT_ONCE // self.roots.size, 1)
        scores = np.empty((len(features), self.roots.shape[1]))
        for start in range(0, len(features), step):
            leaves = self._leaves(features[start : start + step])
            scores[start : start + step] = self.value[leaves].reshape(-1, *self.roots.shape).sum(axis=1)
        scores += self.baseline
        return scores[:, 0] if scores.shape[1] == 1 else scores

    def _leaves(self, features: NDArray[Any]) -> NDArray[np.intp]:
        """Walk every row down every tree, a level at a time."""
        cells, children = np.ravel(features), self.children.ravel()
        has_missing = bool(np.isnan(cells).any())
        row_start = np.repeat(np.arange(len(features)) * features.shape[1], self.roots.size)
        reached = np.tile(self.roots.ravel(), len(features)).astype(np.intp)
        walking, node = np.arange(len(reached)), reached.copy()
        while len(walking):
            seen = cells.take(row_start + self.feature.take(node))
            right = seen > self.threshold.take(node)
            if has_missing:
                right |= np.isnan(seen) & self.missing_goes_right.take(node)
            child = children.take(2 * node + right).astype(np.intp)
            reached[walking] = child
            moved = np.flatnonzero(child != node)
            walking, node, row_start = walking.take(moved), child.take(moved), row_start.take(moved)
        return reached
