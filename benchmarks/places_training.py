"""Trains networks on all candidates of a question together. scikit-learn can only judge each row by itself."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coupdate.learning.network import Floats, Network
from coupdate.ranking.places.lines import Positions

_ALONE = 0.5  # the weight of judging each row by itself, which makes logits comparable between questions
_ANYWHERE = 0.5  # the weight of noticing an unfinished change, whichever line is blamed


class Rows(NamedTuple):
    """A sample of one question's candidates."""

    values: NDArray[Any]
    site: Positions  # or -1
    stands_for: NDArray[Any]  # how many candidates
    weight: float
    is_complete: bool = False


Slopes = Callable[[Floats, Sequence[Rows]], Floats]  # of a loss, by the logit of each row


def ranking_slopes(logit: Floats, batch: Sequence[Rows]) -> Floats:
    """Any candidate of a site finds it, so each site's total odds compete with those of the wrong candidates."""
    question = np.repeat(np.arange(len(batch)), [len(rows.site) for rows in batch])
    site, stands_for = np.concatenate([one.site for one in batch]), np.concatenate([one.stands_for for one in batch])
    right, odds = site >= 0, np.exp(logit.clip(-25, 25))
    groups, group = np.unique(question[right] << 16 | site[right], return_inverse=True)
    asked, own = groups >> 16, np.bincount(group, odds[right])
    sites = np.bincount(asked, minlength=len(batch))
    total = own + np.bincount(question, odds * stands_for * ~right)[asked]
    share = sites[asked] ** -0.75  # a change of many sites must not outweigh many small ones
    found = odds * stands_for * np.bincount(asked, share / total, len(batch))[question]
    found[right] = odds[right] * (share * (1 / total - 1 / own))[group]
    alone = (odds / (1 + odds) - right) * stands_for
    alone[right] *= (np.bincount(group) * sites[asked])[group] ** -0.5
    weighed: Floats = (found + _ALONE * alone) * np.array([rows.weight for rows in batch])[question] / len(batch)
    return weighed.astype(np.float32)


def checking_slopes(logit: Floats, batch: Sequence[Rows]) -> Floats:
    """A complete change should raise no alarm at all, and an unfinished one at least one, best on a right line."""
    sizes = [len(rows.site) for rows in batch]
    question, right = np.repeat(np.arange(len(batch)), sizes), np.concatenate([rows.site for rows in batch]) >= 0
    odds = np.exp(logit.clip(-25, 25))
    total, own = np.bincount(question, odds)[question], np.bincount(question, odds * right)[question] + 1e-20
    unfinished = -odds * (right / (own * (1 + own)) + _ANYWHERE / (total * (1 + total)))
    found = np.where(np.repeat([rows.is_complete for rows in batch], sizes), odds / (1 + total), unfinished)
    weighed: Floats = found * np.repeat([rows.weight for rows in batch], sizes) / len(batch)
    return weighed.astype(np.float32)


class Trainer:
    """AdamW on one network."""

    def __init__(self, start: Network, slopes: Slopes, decay: float) -> None:
        self._loss_slopes, self._decay = slopes, decay
        self.layers = [layer.copy() for layer in start.layers]
        self._means, self._squares = ([np.zeros_like(layer) for layer in self.layers] for _ in range(2))
        self._steps = 0

    @property
    def network(self) -> Network:
        return Network(tuple(self.layers))

    def step(self, inputs: Floats, batch: Sequence[Rows], rate: float) -> None:
        self._steps += 1
        unbiased = float(np.sqrt(1 - 0.99**self._steps) / (1 - 0.9**self._steps))
        for at, slope in self._slopes(inputs, batch):
            self._means[at] += 0.1 * (slope - self._means[at])
            self._squares[at] += 0.01 * (slope * slope + 1e-16 - self._squares[at])
            self.layers[at] *= 1 - rate * self._decay
            self.layers[at] -= rate * unbiased * self._means[at] / np.sqrt(self._squares[at])

    def _slopes(self, inputs: Floats, batch: Sequence[Rows]) -> Iterator[tuple[int, Floats]]:
        seen = [inputs]
        for layer in self.layers[:-1]:
            seen.append(np.maximum(seen[-1] @ layer[:-1] + layer[-1], 0))
        back = self._loss_slopes(seen[-1] @ self.layers[-1][:-1, 0] + self.layers[-1][-1, 0], batch)[:, None]
        for at in reversed(range(len(self.layers))):
            # The last term keeps Adam's averages clear of denormal numbers, which multiply many times slower.
            slope = np.vstack([seen[at].T @ back, back.sum(axis=0)]) + np.float32(1e-12)
            if at:
                back = (back @ self.layers[at][:-1].T) * (seen[at] > 0)
            yield at, slope
