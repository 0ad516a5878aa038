"""A multilayer perceptron as arrays: scikit-learn trains it, and NumPy alone runs it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_ROWS_IN_CACHE = 1024


@dataclass(frozen=True)
class Network:
    """Each layer is a matrix whose last row holds the biases. The last layer gives one logit."""

    layers: tuple[Floats, ...]

    @classmethod
    def random(cls, sizes: Sequence[int], seed: int) -> Self:
        chance = np.random.default_rng(seed)
        shapes = pairwise([*sizes, 1])
        return cls(
            tuple(chance.normal(0, fan_in**-0.5, (fan_in + 1, out)).astype(np.float32) for fan_in, out in shapes)
        )

    def logits(self, inputs: Floats) -> Floats:
        scores = np.empty(len(inputs), np.float32)
        for start in range(0, len(inputs), _ROWS_IN_CACHE):
            values = inputs[start : start + _ROWS_IN_CACHE]
            for layer in self.layers[:-1]:
                values = np.maximum(values @ layer[:-1] + layer[-1], 0)
            scores[start : start + _ROWS_IN_CACHE] = values @ self.layers[-1][:-1, 0] + self.layers[-1][-1, 0]
        return scores

    def halfway_to(self, other: Self) -> Self:
        """The mean of the weights, which makes sense only if one network was trained onward from the other."""
        return type(self)(tuple(np.mean(both, axis=0) for both in zip(self.layers, other.layers, strict=True)))

    def trained(
        self,
        inputs: Floats,
        labels: NDArray[np.bool_],
        weights: Floats,
        *,
        rate: float,
        decay: float,
        batch: int,
        seed: int,
    ) -> Self:
        """A copy that has made one more pass over the examples. `decay` is the L2 penalty for each example."""
        from sklearn.neural_network import MLPClassifier

        batch = min(batch, len(labels))
        hidden = [layer.shape[1] for layer in self.layers[:-1]]
        model = MLPClassifier(hidden, alpha=decay * batch, batch_size=batch, learning_rate_init=rate, random_state=seed)
        # The first call makes the estimator's arrays, which then take our weights.
        model.partial_fit(np.zeros((batch, inputs.shape[1]), np.float32), np.zeros(batch, bool), classes=[False, True])
        for layer, matrix, biases in zip(self.layers, model.coefs_, model.intercepts_, strict=True):
            matrix[:], biases[:] = layer[:-1], layer[-1]
        model.partial_fit(inputs, labels, sample_weight=weights / weights.mean())
        layers = map(np.vstack, zip(model.coefs_, model.intercepts_, strict=True))
        # The penalty drives unused weights to denormal numbers, which multiply many times slower.
        return type(self)(tuple(np.where(abs(layer) < 1e-6, np.float32(0), layer) for layer in layers))


def stack(networks: Sequence[Network], prefix: str) -> dict[str, Floats]:
    """Networks of one shape as an array for each layer."""
    return {f"{prefix}{at}": np.stack(same) for at, same in enumerate(zip(*(n.layers for n in networks), strict=True))}


def unstack(arrays: Mapping[str, NDArray[Any]], prefix: str) -> tuple[Network, ...]:
    stacked = [arrays[name] for name in sorted(arrays) if name.startswith(prefix)]
    return tuple(Network(layers) for layers in zip(*stacked, strict=True))
