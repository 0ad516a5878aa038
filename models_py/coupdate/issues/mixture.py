"""Estimates the share of bugs among a tracker's issues from the shipped model's scores.

Bugs' scores have one shape and other issues' another, so a tracker's scores are a mix of the two in its own share. But
trackers also differ in style, which shifts all their scores, and in the gap between the two kinds. The usual adjustment
of a prior by EM takes those for a change of share. Here every share, shift and gap is weighed by how well it fits.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit, logsumexp, softmax

from coupdate.bundled import SHIPPED
from coupdate.issues.hashing import Floats, Indices
from coupdate.issues.labels import UNKNOWN

FILE = SHIPPED / "issue_shares.npz"
_STEP = 0.1
_SCORES = np.arange(-120, 121) * _STEP  # the middles of a histogram's bins, in log-odds
# What is tried, along three axes: shifts and gaps in bins, and shares.
_SHIFTS = np.arange(-24, 25, 2)[:, None, None]
_GAPS = np.arange(-6, 7, 2)[None, :, None]
_LOG_ODDS = np.linspace(-5, 5, 41)
_SHARES = expit(_LOG_ODDS)
# The chance that an export was filtered to one kind, and the shares that it then has.
FILTERED = 0.1
_ONE_KIND = np.abs(_LOG_ODDS) >= 4


def histogram(scores: Floats) -> Floats:
    bins = np.rint((scores - _SCORES[0]) / _STEP).astype(int).clip(0, len(_SCORES) - 1)
    return np.bincount(bins, minlength=len(_SCORES)).astype(float)


@dataclass(frozen=True)
class Evidence:
    """What a tracker's issues say of each shift, gap and share. A fit is a log-likelihood."""

    unlabelled_fit: Floats
    labelled_fit: Floats
    expected_share: Floats  # among the unlabelled issues
    unlabelled: int
    others: int
    bugs: int

    @classmethod
    def of(cls, shapes: Floats, scores: Floats, labels: Indices) -> "Evidence":
        """`labels` are 1 for a bug, 0, or for at least one issue UNKNOWN."""
        unlabelled, others, bugs = (histogram(scores[labels == label]) for label in (UNKNOWN, 0, 1))
        bins = np.flatnonzero(unlabelled + others + bugs)
        other_shape = shapes[0].take(bins - _SHIFTS + _GAPS, mode="clip")
        bug_shape = shapes[1].take(bins - _SHIFTS - _GAPS, mode="clip")
        as_bug = bug_shape[:, :, None] * _SHARES[:, None]
        as_either = as_bug + other_shape[:, :, None] * (1 - _SHARES[:, None])
        return cls(
            np.log(as_either) @ unlabelled[bins],
            (np.log(other_shape) @ others[bins] + np.log(bug_shape) @ bugs[bins])[:, :, None],
            (as_bug / as_either) @ unlabelled[bins] / unlabelled.sum(),
            *(int(counts.sum()) for counts in (unlabelled, others, bugs)),
        )


@dataclass(frozen=True)
class Mixture:
    """What is known of a tracker before seeing it. All is in log-odds, and a spread is a standard deviation."""

    shapes: Floats  # histograms that sum to 1: one of other issues' scores, and one of bugs'
    slope: float  # what scores are multiplied by, once the share is known
    usual_share: float
    usual_shift: float
    share_spread: float = 1
    shift_spread: float = 1
    gap_spread: float = 1
    # No tracker has just these shapes, so however many issues it has, they count for fewer than this.
    most_issues: float = 100

    def share(self, scores: Floats, labels: Indices) -> float:
        """The expected share of bugs among the issues whose label is UNKNOWN."""
        return self.weigh(Evidence.of(self.shapes, scores, labels))

    def usual_offset(self, share: float) -> float:
        """What to add to the sloped scores of a tracker with the usual shift and this share, in log-odds."""
        return share - self.slope * self.usual_shift

    def weigh(self, found: Evidence) -> float:
        belief = (
            found.unlabelled_fit / (1 + found.unlabelled / self.most_issues)
            + found.labelled_fit / (1 + (found.bugs + found.others) / self.most_issues)
            + _bell(_SHIFTS * _STEP - self.usual_shift, self.shift_spread)
            + _bell(_GAPS * _STEP, self.gap_spread)
            + self._belief_in_shares(found.bugs, found.others)
        )
        return float((softmax(belief) * found.expected_share).sum())

    def _belief_in_shares(self, bugs: int, others: int) -> Floats:
        """The log of each share's chance, given only how many issues are labelled as each kind."""
        usual = softmax(_bell(_LOG_ODDS - self.usual_share, self.share_spread))
        before = np.log((1 - FILTERED) * usual + FILTERED * _ONE_KIND / _ONE_KIND.sum())
        as_sample = bugs * np.log(_SHARES) + others * np.log1p(-_SHARES)
        # The labelled issues may be a fair sample. As likely they are not, as where people label nothing but bugs.
        return np.asarray(before + np.logaddexp(as_sample, logsumexp(as_sample) - np.log(len(_SHARES))))


def _bell(distances: Floats, spread: float) -> Floats:
    return -((distances / spread) ** 2) / 2


def save_mixtures(mixtures: list[Mixture], path: Path) -> None:
    arrays = {name: [vars(each)[name] for each in mixtures] for name in vars(mixtures[0])}
    np.savez_compressed(path, allow_pickle=False, **arrays)


@cache
def load_mixtures(path: Path = FILE) -> list[Mixture]:
    """One for each of the shipped models, which knows no tracker that its model was spared."""
    with np.load(path) as file:
        arrays = dict(file)
    return [Mixture(**{name: values[at] for name, values in arrays.items()}) for at in range(len(arrays["slope"]))]
