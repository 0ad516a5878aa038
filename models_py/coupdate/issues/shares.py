"""Moves probabilities to each tracker's own share of bugs."""

from dataclasses import replace

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit

from coupdate.issues.corpus import Corpus
from coupdate.issues.hashing import Floats, Indices
from coupdate.issues.labels import UNKNOWN
from coupdate.issues.mixture import Mixture, load_mixtures
from coupdate.issues.model import Verdict, learned_verdict
from coupdate.issues.shipped import Opinion

# With this many labels of each kind, or half of all there are, what was learned already fits a tracker.
_ENOUGH_LABELS = 25
# What is assumed before seeing a tracker's issues has the weight of this many.
_PRIOR_ISSUES = 10
# The share of `bug` labels that audits of Lucene and HttpClient uphold. A labelled issue is judged as if no more were
# bugs: otherwise an export of nothing but `bug` labels would vouch for each of them.
_REAL_BUGS = 2 / 3
# In English, scores are on average further than this from zero.
_CLEAR_SCORE = 1.2
_NEARLY = 1e-9


def shipped_verdict(corpus: Corpus, opinion: Opinion, is_bug: Indices) -> Verdict:
    """`is_bug` is 1, 0 or UNKNOWN. Labels bear only on the unlabelled issues, so that they can still be doubted."""
    slopes, offsets = np.ones(len(corpus)), np.zeros(len(corpus))
    for rows in corpus.trackers:
        known = rows[opinion.is_familiar[rows]]
        if not len(known):
            continue
        mixture = _mixture(opinion, known)
        slopes[rows] = mixture.slope
        scores, labels = opinion.logits[known], is_bug[known]
        labelled, unlabelled = rows[is_bug[rows] != UNKNOWN], rows[is_bug[rows] == UNKNOWN]
        if len(labelled):
            offset = _shipped_offset(mixture, scores, np.full(len(known), UNKNOWN))
            offsets[labelled] = min(offset, mixture.usual_offset(logit(_REAL_BUGS)))
        if (labels == UNKNOWN).any():
            offsets[unlabelled] = _shipped_offset(mixture, scores, labels)
        offsets[rows] *= _legibility(opinion.logits[rows])
    bug = expit(slopes * opinion.logits + offsets)
    gains = (slopes * opinion.familiarity)[:, None]
    return Verdict(np.column_stack([1 - bug, bug]), [(voice, gains) for voice in opinion.voices])


def _shipped_offset(mixture: Mixture, scores: Floats, labels: Indices) -> float:
    """For the unlabelled issues. A few say little of their tracker, so with few it stays near the usual one."""
    offset = offset_to(mixture.share(scores, labels), mixture.slope * scores[labels == UNKNOWN])
    return float(np.average([offset, mixture.usual_offset(mixture.usual_share)], weights=[len(scores), _PRIOR_ISSUES]))


def _legibility(scores: Floats) -> float:
    """From 0 to 1. Where all scores are near zero, as in another language, they say nothing of the share."""
    return float(min(np.abs(scores).mean() / _CLEAR_SCORE, 1) ** 2)


def own_verdict(corpus: Corpus, opinion: Opinion, labels: Indices, *, trusts_labels: bool = False) -> Verdict:
    """`learned_verdict`, whose share of bugs is that of the labels, moved where that may not be the issues' share.

    The unlabelled issues of a tracker with few labels get the share that the shipped model estimates. If the user chose
    the labels to learn from, `trusts_labels` moves them only as far as the model of those labels agrees.
    """
    verdict = learned_verdict(corpus, opinion, labels)
    is_bug = np.where(labels == UNKNOWN, UNKNOWN, labels == labels.max())
    enough = np.minimum(np.bincount(is_bug[is_bug != UNKNOWN]) / 2, _ENOUGH_LABELS)
    probabilities = verdict.probabilities.copy()
    for rows in corpus.trackers:
        asked, known = rows[labels[rows] == UNKNOWN], rows[opinion.is_familiar[rows]]
        has_enough = all((is_bug[rows] == kind).sum() >= enough[kind] for kind in (0, 1))
        if (has_enough and not trusts_labels) or not opinion.is_familiar[asked].any():
            continue
        share = _mixture(opinion, known).share(opinion.logits[known], is_bug[known])
        scores = logit(probabilities[asked, -1].clip(_NEARLY, 1 - _NEARLY))
        if trusts_labels:
            by_em = _share_by_em(scores, is_bug[is_bug != UNKNOWN].mean())
            share = float(np.median([share, by_em, expit(scores).mean()]))
        trust = _legibility(opinion.logits[asked]) * len(asked) / (len(asked) + _PRIOR_ISSUES)
        probabilities[asked, -1] *= np.exp(offset_to(share, scores) * trust)
    return replace(verdict, probabilities=probabilities / probabilities.sum(axis=1, keepdims=True))


def offset_to(share: float, scores: Floats) -> float:
    """What to add to these log-odds so that their probabilities average `share`."""
    share, reach = min(max(share, _NEARLY), 1 - _NEARLY), np.abs(scores).max() + 30
    return float(brentq(lambda offset: expit(scores + offset).mean() - share, -reach, reach))


def _share_by_em(scores: Floats, trained_share: float) -> float:
    """The issues' mean probability under the share that it gives back (Saerens, Latinne and Decaestecker, 2002)."""
    share = trained_share
    for _ in range(100):
        bugs = expit(scores + logit(share) - logit(trained_share)).sum()
        share = (bugs + _PRIOR_ISSUES * trained_share) / (len(scores) + _PRIOR_ISSUES)
    return float(bugs / len(scores))


def _mixture(opinion: Opinion, rows: Indices) -> Mixture:
    return load_mixtures()[np.bincount(opinion.models[rows]).argmax()]
