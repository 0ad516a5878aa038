"""Fits the mixtures that ship, from the shipped model's scores on trackers that it had not seen."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.optimize import minimize_scalar
from scipy.special import log_expit, logit

from coupdate.issues.hashing import Floats, Indices
from coupdate.issues.labels import UNKNOWN
from coupdate.issues.mixture import FILTERED, Evidence, Mixture, histogram
from coupdate.issues.shares import offset_to

_CHOICES = {
    "share_spread": (0.5, 0.9),
    "shift_spread": (0.4, 0.7, 1.1),
    "gap_spread": (0.15, 0.35),
    "most_issues": (30.0, 80.0, 200.0),
}
# Settings are chosen on each tracker's newest few runs of this many issues.
_RUN, _RUNS = 1000, 4


@dataclass(frozen=True)
class Scored:
    """A tracker's issues, oldest first, with both kinds. `family` is the number of the model that was spared them."""

    family: int
    scores: Floats
    is_bug: Indices


def fit_mixtures(trackers: list[Scored], models: int) -> list[Mixture]:
    """One for each model. Neither its shapes nor its settings owe anything to the family that the model was spared."""
    return [_tuned([each for each in trackers if each.family != spared]) for spared in range(models)]


def _tuned(trackers: list[Scored]) -> Mixture:
    """With the settings that best estimate each tracker's shares from the other families."""
    choices = np.array(list(product(*_CHOICES.values())))
    errors = np.zeros((len(trackers), len(choices)))
    for at, tracker in enumerate(trackers):
        mixture = _fitted([each for each in trackers if each.family != tracker.family])
        tried = [_with(mixture, choice) for choice in choices]
        for scores, share, weight in _exports(tracker):
            found = Evidence.of(mixture.shapes, scores, np.full(len(scores), UNKNOWN))
            errors[at] += [weight * (each.weigh(found) - share) ** 2 for each in tried]
    # Among so few trackers the winner is partly luck, so take the mean winner over many weightings of them.
    weightings = np.random.default_rng(0).dirichlet(np.ones(len(trackers)), 500)
    return _with(_fitted(trackers), np.exp(np.log(choices[(weightings @ errors).argmin(axis=1)]).mean(axis=0)))


def _with(mixture: Mixture, choice: Floats) -> Mixture:
    return replace(mixture, **dict(zip(_CHOICES, choice, strict=True)))


def _exports(tracker: Scored) -> Iterator[tuple[Floats, float, float]]:
    """The scores, true share and weight of exports that users might make: runs of issues, and one kind alone."""
    scores, is_bug = tracker.scores, tracker.is_bug
    ends = range(len(scores), 0, -_RUN)[: np.clip(len(scores) // _RUN, 1, _RUNS)]
    for end in ends:
        run = slice(max(end - _RUN, 0), end)
        yield scores[run], is_bug[run].mean(), (1 - FILTERED) / len(ends)
    for kind in (0, 1):
        yield scores[is_bug == kind][-_RUN:], kind, FILTERED / 2


def _fitted(trackers: list[Scored]) -> Mixture:
    # Trackers of one family are alike, so together they count for less than their number.
    sizes = Counter(each.family for each in trackers)
    weights = [sizes[each.family] ** -0.5 for each in trackers]
    kinds = [[each.scores[each.is_bug == kind] for kind in (0, 1)] for each in trackers]
    shifts = [(others.mean() + bugs.mean()) / 2 for others, bugs in kinds]
    centred = [[histogram(own - shift) / len(own) for own in both] for both, shift in zip(kinds, shifts, strict=True)]

    def loss(slope: float) -> float:
        losses = [_log_loss(slope * each.scores[-_RUN:], each.is_bug[-_RUN:]) for each in trackers]
        return float(np.average(losses, 0, weights))

    return Mixture(
        shapes=gaussian_filter1d(np.average(centred, 0, weights), 3, axis=1) + 1e-5,  # no score is impossible
        slope=minimize_scalar(loss, bounds=(0.5, 2), options={"xatol": 0.01}).x,
        usual_share=float(np.average([logit(each.is_bug.mean()) for each in trackers], 0, weights)),
        usual_shift=float(np.average(shifts, 0, weights)),
    )


def _log_loss(scores: Floats, is_bug: Indices) -> float:
    """If the share were known."""
    return float(-log_expit((scores + offset_to(is_bug.mean(), scores)) * (2 * is_bug - 1)).mean())
