"""Cross-validation on labelled images. Generated pictures and changed copies only ever train."""

import warnings
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import LeaveOneGroupOut, StratifiedKFold

from coupdate.diagrams.arrays import Ints, Mask
from coupdate.diagrams.examples import Examples
from coupdate.diagrams.paper.learners import BaggedPart, bagged_perceptron
from coupdate.diagrams.training import fit_default
from coupdate.errors import CoupdateError
from coupdate.parallel import each

METHODS = ("default", "part", "perceptron")
FOLDS = 10
MAX_GIVEN_FOLDS = 100
SCORES = (
    "accuracy",
    "balanced_accuracy",
    "precision_positive",
    "recall_positive",
    "precision_negative",
    "recall_negative",
    "kind_accuracy",
)

Splits = list[tuple[Ints, Ints]]  # the images to train on and those to score


class _Task(NamedTuple):
    method: str
    with_kind: bool
    train: Ints
    test: Ints


def balanced_experiments(is_static_uml: Mask, experiments: int) -> Iterator[Splits]:
    """The paper's protocol: all of the rarer class and as many of the other, drawn anew, in ten folds."""
    classes = np.flatnonzero(is_static_uml), np.flatnonzero(~is_static_uml)
    size = min(map(len, classes))
    if size < FOLDS:
        raise CoupdateError(f"Ten folds need {FOLDS} images of each class, but one class has {size}.")
    for seed in range(experiments):
        rng = np.random.default_rng(seed)
        chosen = np.concatenate([rng.choice(members, size, replace=False) for members in classes])
        folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(chosen, is_static_uml[chosen])
        yield [(chosen[train], chosen[test]) for train, test in folds]


def given_folds(examples: Examples) -> Splits:
    if "" in examples.fold or not 2 <= len(set(examples.fold)) <= MAX_GIVEN_FOLDS:
        raise CoupdateError(f"To leave out folds, labels.csv must give each image one of 2 to {MAX_GIVEN_FOLDS} folds.")
    splits = list(LeaveOneGroupOut().split(examples.fold, groups=examples.fold))
    for train, test in splits:
        if len(set(examples.is_static_uml[train])) < 2:
            raise CoupdateError(
                f"Fold {str(examples.fold[test[0]])!r} holds every image of one class, so without it there is nothing "
                "to learn that class from. Spread both classes over the folds."
            )
    return splits


def evaluate(
    examples: Examples,
    methods: Sequence[str] = METHODS,
    protocols: Sequence[str] = (),
    experiments: int = 10,
    jobs: int | None = None,
) -> list[dict[str, Any]]:
    """A row for each protocol, method and experiment, and one for the mean of the paper's experiments."""
    plans = {}
    for protocol in protocols or ("paper", "folds")[: 1 + any(examples.fold)]:
        paper = protocol == "paper"
        plans[protocol] = (
            [*balanced_experiments(examples.is_static_uml, experiments)] if paper else [given_folds(examples)]
        )
    rows = []
    for protocol, runs in plans.items():
        for method in dict.fromkeys(methods):
            with_kind = method == "default" and protocol == "folds"
            tasks = [_Task(method, with_kind, *split) for splits in runs for split in splits]
            work = partial(_predict, examples=examples)
            answers = list(each(work, tasks, len(tasks), f"Testing {method} ({protocol})", jobs, per_worker=2))
            folds = len(runs[0])
            scores = [_score(examples, splits, answers[n * folds : (n + 1) * folds]) for n, splits in enumerate(runs)]
            named = {"all": scores[0]}
            if protocol == "paper":
                mean = {name: float(np.mean([score[name] for score in scores])) for name in SCORES[:-1]}
                named = {str(n): score for n, score in enumerate(scores, 1)} | {"mean": scores[0] | mean}
            rows += [{"protocol": protocol, "method": method, "experiment": n, **score} for n, score in named.items()]
    return rows


def _predict(task: _Task, examples: Examples) -> tuple[Mask, list[str]]:
    train, test = examples.take(task.train), examples.take(task.test)
    if task.method == "default":
        model, features = fit_default(train), test.features[:, 0]
        said = model.logits(features) >= 0
        return said, model.network.kinds(features, said) if task.with_kind else []
    learner = BaggedPart(random_state=0) if task.method == "part" else bagged_perceptron(0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return learner.fit(train.attributes, train.is_static_uml).predict(test.attributes), []


def _score(examples: Examples, splits: Splits, answers: list[tuple[Mask, list[str]]]) -> dict[str, Any]:
    """Over the folds together, as Weka scores a cross-validation."""
    truth = examples.take(np.concatenate([test for _, test in splits]))
    said, kinds = (np.concatenate(part) for part in zip(*answers, strict=True))
    precision, recall, _, _ = precision_recall_fscore_support(truth.is_static_uml, said, zero_division=0)
    known = truth.kind != ""
    kind = float(np.mean(kinds[known] == truth.kind[known])) if len(kinds) and known.any() else None
    values = np.mean(said == truth.is_static_uml), recall.mean(), precision[1], recall[1], precision[0], recall[0]
    return {"images": len(said), **dict(zip(SCORES, [*map(float, values), kind], strict=True))}
