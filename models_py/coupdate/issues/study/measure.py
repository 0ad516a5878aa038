"""Measures the methods on one project."""

import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from sklearn.metrics import f1_score, precision_recall_fscore_support

from coupdate.issues.corpus import Corpus
from coupdate.issues.hashing import Floats, Indices
from coupdate.issues.labels import BUG, UNKNOWN
from coupdate.issues.model import folds
from coupdate.issues.shares import own_verdict, shipped_verdict
from coupdate.issues.shipped import Opinion, load_shipped
from coupdate.issues.study.paper import KEYWORDS, Texts, paper_methods, plain_svm

FOLDS = 10
NEWEST_SHARE = 0.2
# Each fold needs both kinds, and so does each fold inside it.
MIN_EACH = 10
FLIPPED_PERCENTS = range(31)
# The curve trains 69 times, so it takes a sample of a larger project.
NOISE_ISSUES = 3000

Record = dict[str, str | float | None]
Splits = list[Indices]


@dataclass(frozen=True)
class Measures:
    project: Record
    scores: list[Record]
    folds: list[Record]
    noise: list[Record]


class Project:
    """A project's labelled issues, oldest first, as bugs (1) and others (0)."""

    def __init__(self, name: str, issues: pl.DataFrame) -> None:
        self.name = name
        self.issues = issues.drop_nulls("label").sort("created_at", maintain_order=True)
        self.truth = (self.issues["label"] == BUG).cast(pl.Int64).to_numpy()
        self.texts = Texts(Corpus(self.issues))

    @cached_property
    def opinion(self) -> Opinion:
        return load_shipped().opinion(self.texts.corpus)

    @cached_property
    def without_labels(self) -> Floats:
        """The shipped model's bug probabilities."""
        return shipped_verdict(self.texts.corpus, self.opinion, np.full(len(self.truth), UNKNOWN)).probabilities[:, 1]

    def is_measurable(self) -> bool:
        return _has_enough(self.truth)

    @cached_property
    def by_time(self) -> "tuple[Project, Indices] | None":
        """The dated issues, and the newest of them. A timestamp never lies on both sides. None with too few."""
        dates = self.issues["created_at"].drop_nulls()
        if dates.is_empty():
            return None
        dated = self if len(dates) == len(self.truth) else Project(self.name, self.issues.drop_nulls("created_at"))
        later = (dates >= dates[int(len(dates) * (1 - NEWEST_SHARE))]).to_numpy()
        return (dated, np.flatnonzero(later)) if _has_enough(dated.truth[~later]) else None

    def predict(self, test: Indices, methods: Collection[str], flipped: float = 0) -> Iterator[tuple[str, Floats]]:
        """Each method's bug probabilities for the sorted test rows, whose labels it never gets."""
        labels = self.truth.copy()
        labels[test] = UNKNOWN
        train = np.random.default_rng(0).permutation(np.flatnonzero(labels != UNKNOWN))
        labels[train[: round(flipped * len(train))]] ^= 1
        if "default" in methods:
            yield "default", own_verdict(self.texts.corpus, self.opinion, labels).probabilities[test, 1]
        if "shipped" in methods:
            yield "shipped", self.without_labels[test]
        if "keywords" in methods:
            yield "keywords", self.texts.whole.gather(test).str.contains(KEYWORDS).cast(pl.Float64).to_numpy()
        if "plain-svm" in methods:
            yield "plain-svm", plain_svm(self.texts, labels)
        yield from paper_methods(self.texts, labels, methods)


def _has_enough(truth: Indices) -> bool:
    return bool(np.bincount(truth, minlength=2).min() >= MIN_EACH)


def weighted_f(truth: Indices, probabilities: Floats) -> float:
    """The F-measures of bugs and of others, weighted by how many of each there are."""
    return float(f1_score(truth, probabilities > 0.5, average="weighted", zero_division=0))


def _score(truth: Indices, probabilities: Floats) -> list[float]:
    precision, recall, _, _ = precision_recall_fscore_support(
        truth, probabilities > 0.5, average="binary", zero_division=0
    )
    return [weighted_f(truth, probabilities), precision, recall, float(np.mean((probabilities - truth) ** 2))]


def measure(project: Project, methods: Collection[str], margin: float, noise: bool) -> Measures:
    """`methods` includes `svm`, whose probabilities say which issues are confused."""
    with warnings.catch_warnings(action="ignore"):  # the paper's learners run at their defaults, converged or not
        tests = [test for _, test in folds(project.truth, FOLDS)]
        answers = [dict(project.predict(test, methods)) for test in tests]
        scores = _scores(project, "folds", tests, answers)
        if project.by_time:
            dated, newest = project.by_time
            scores += _scores(dated, "time", [newest], [dict(dated.predict(newest, methods))])
        curve = noise_curve(project, methods) if noise else []

    parts = project.texts.corpus.parts
    words = (parts["title"] + " " + parts["prose"]).str.count_matches(r"\w+").to_numpy()
    confused = [int((np.abs(answer["svm"] - 0.5) < margin).sum()) for answer in answers]
    by_fold: list[Record] = [
        {
            "project": project.name,
            "weighted_f": weighted_f(project.truth[test], answer["svm"]),
            "confused": count,
            "median_words": float(np.median(words[test])),
        }
        for test, answer, count in zip(tests, answers, confused, strict=True)
    ]
    dates = pl.col("created_at")
    facts: Record = {
        "project": project.name,
        "issues": len(words),
        "bug_share": float(project.truth.mean()),
        "confused_share": sum(confused) / len(words),
        "median_words": float(np.median(words)),
        "reporters": project.issues["reporter"].drop_nulls().n_unique() or None,
        "age_days": project.issues.select((dates.max() - dates.min()).dt.total_days()).item(),
    }
    return Measures(facts, scores, by_fold, curve)


def _scores(project: Project, protocol: str, tests: Splits, answers: list[dict[str, Floats]]) -> list[Record]:
    """As in the paper, a project's score is the mean over its folds."""
    found: list[Record] = []
    for method in answers[0]:
        each = [_score(project.truth[test], answer[method]) for test, answer in zip(tests, answers, strict=True)]
        means = zip(("weighted_f", "bug_precision", "bug_recall", "brier"), np.mean(each, axis=0), strict=True)
        found.append({"project": project.name, "protocol": protocol, "method": method, **dict(means)})
    return found


def noise_curve(project: Project, methods: Collection[str]) -> list[Record]:
    """The paper's two methods at every percent, and ours, which costs more, at every fifth. A third is held out."""
    if len(project.truth) > NOISE_ISSUES:
        sample = np.sort(np.random.default_rng(0).permutation(len(project.truth))[:NOISE_ISSUES])
        project = Project(project.name, project.issues[sample]) if _has_enough(project.truth[sample]) else project
    _, test = next(folds(project.truth, 3))
    found: list[Record] = []
    for percent in FLIPPED_PERCENTS:
        wanted = {"svm", "svm+lr", *(() if percent % 5 else ("default",))} & set(methods)
        for method, probabilities in project.predict(test, wanted, percent / 100):
            score = weighted_f(project.truth[test], probabilities)
            found.append({"project": project.name, "method": method, "flipped": percent / 100, "weighted_f": score})
    return found
