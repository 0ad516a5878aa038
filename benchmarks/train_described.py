"""Rebuilds the shipped weights for descriptions: python benchmarks/train_described.py $REPOS $DATA cache

It prints each history's scores by weights that learned from the others, and how well they are calibrated.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from coupdate.ranking.described.features import Columns, of_files
from coupdate.ranking.described.matches import SOURCE
from coupdate.ranking.described.model import SHIPPED_FILE, Scorer, Weights, calibration_inputs
from coupdate.ranking.described.passages import of_passages
from coupdate.ranking.places.lines import NEAR
from described_corpus import HISTORIES, SIZES, Group, collect, studied

# Only these may count against a file or a passage. Evidence never does, whatever chance says in the examples.
_EITHER_WAY = ("kind:", "imports_near", "code_above", "routine_code", "from_")
_OTHER_KINDS = ("kind:test", "kind:changelog", "kind:other", "kind:unread", "kind:ranker")
_PENALTY, _PAIRS_PENALTY = 0.001, 0.003
_MOST_SOURCES = 2  # a fix of more files has many that its description does not speak of


class Contest(NamedTuple):
    """Rows that compete: the files of a question, or the passages of a file."""

    columns: Columns
    is_right: np.ndarray

    def only(self, rows: np.ndarray) -> "Contest":
        return Contest({name: values[rows] for name, values in self.columns.items()}, self.is_right[rows])


class Example(NamedTuple):
    files: Contest
    is_source: np.ndarray
    wanted: int  # how many files
    passages: list[Contest]  # of each source file that changed
    is_message: bool  # of a commit, so that its sample is taken from a test that changed


def examples(groups: Sequence[Group], cache: Path, *, is_message: bool) -> Iterator[Example]:
    for fix, study in studied(groups, cache):
        texts = study.matches.texts
        if not (texts and (wanted := sum(map(bool, fix.lines.values())))):
            continue
        changed, contests = (
            [at for at, text in enumerate(texts) if fix.lines.get(text.path) and text.role in SOURCE],
            [],
        )
        if changed:
            found = of_passages(study, changed)
            for at in changed:
                lines = found.line - study.matches.starts[at] + 1
                is_near = abs(lines[:, None] - fix.lines[texts[at].path]).min(axis=1) <= NEAR
                contests.append(Contest(found.columns, is_near).only(found.file == at))
        is_source = np.array([text.role in SOURCE for text in texts] + [False] * (len(study.paths) - len(texts)))
        yield Example(
            Contest(of_files(study), np.array([bool(fix.lines.get(path)) for path in study.paths])),
            is_source,
            wanted,
            contests,
            is_message,
        )


def fit(contests: Sequence[Contest]) -> dict[str, float]:
    """The weights under which the right rows of each contest get most of its softmax."""
    contests = [one for one in contests if one.is_right.any()]
    columns, group = _together(contests)
    values = np.column_stack([*columns.values()])
    right = np.concatenate([one.is_right / one.is_right.sum() for one in contests])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(values @ weights)
        shares = odds / np.bincount(group, odds)[group]
        return -right @ np.log(shares) / len(contests), (shares - right) @ values / len(contests)

    return _minimised(loss, [*columns], _PENALTY)


def fit_pairs(contests: Sequence[Contest]) -> dict[str, float]:
    """The weights under which each right row beats each wrong one. A softmax heeds little but the first place."""
    contests = [one for one in contests if one.is_right.any()]
    leads, shares = [], []
    for columns, is_right in contests:
        values = np.column_stack([*columns.values()])
        leads += [row - values[~is_right] for row in values[is_right]]
        shares += [np.full((~is_right).sum(), 1 / is_right.sum())] * is_right.sum()
    lead, share = np.vstack(leads), np.concatenate(shares) / len(contests)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margin = lead @ weights
        return share @ np.logaddexp(0, -margin), -(share * expit(-margin)) @ lead

    return _minimised(loss, [*contests[0].columns], _PAIRS_PENALTY)


def _minimised(
    loss: Callable[[np.ndarray], tuple[float, np.ndarray]], names: list[str], penalty: float
) -> dict[str, float]:
    """`loss` also gives its slope."""

    def penalised(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, slope = loss(weights)
        return value + penalty * weights @ weights, slope + 2 * penalty * weights

    bounds = [(None if name.startswith(_EITHER_WAY) else 0, None) for name in names]
    best = minimize(penalised, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-6})
    return dict(zip(names, best.x.round(3).tolist(), strict=True))


def calibrated(weights: dict[str, float], contests: Sequence[Contest]) -> Scorer:
    (columns, group), is_right = _together(contests), np.concatenate([one.is_right for one in contests])
    inputs = calibration_inputs(Scorer(weights, []).scores(columns), group)
    fitted = LogisticRegression(fit_intercept=False).fit(inputs, is_right)
    return Scorer(weights, fitted.coef_[0].round(3).tolist())


def _together(contests: Sequence[Contest]) -> tuple[Columns, np.ndarray]:
    """All their rows, and the number of each row's contest."""
    columns = {name: np.concatenate([one.columns[name] for one in contests]) for name in contests[0].columns}
    return columns, np.repeat(np.arange(len(contests)), [len(one.is_right) for one in contests])


def fit_files(found: Sequence[Example]) -> Scorer:
    """Evidence is weighed among source files, since a test that copies the sample is easy to find.

    A second fit says where the other kinds of file stand among them, and how much more the ranker counts for those.
    """
    sources = (one.files.only(one.is_source) for one in found)
    first = Scorer(fit_pairs([one for one in sources if one.is_right.sum() <= _MOST_SOURCES]), [])
    whole = [one.files.only(one.is_message * one.files.columns["kind:test"] == 0) for one in found]
    second = fit(
        [
            Contest({"score": first.scores(own)} | {name: own[name] for name in _OTHER_KINDS}, right)
            for own, right in whole
        ]
    )
    return calibrated(first.weights | {name: round(second[name] / second["score"], 3) for name in _OTHER_KINDS}, whole)


def fit_passages(found: Sequence[Example]) -> Scorer:
    contests = [contest for one in found for contest in one.passages]
    return calibrated(fit(contests), contests)


def _average_precision(scores: np.ndarray, example: Example) -> float:
    right = example.files.is_right[np.argsort(-scores, kind="stable")[:20]]
    return float((np.cumsum(right) / np.arange(1, len(right) + 1))[right].sum() / example.wanted)


def report(found: dict[str, list[Example]]) -> None:
    given, right = [], []
    for name, own in found.items():
        scorer = fit_files([one for other, theirs in found.items() if other != name for one in theirs])
        chances = [scorer.probabilities(one.files.columns, np.zeros(len(one.is_source), np.intp)) for one in own]
        before = np.mean([_average_precision(one.files.columns["ranker"], one) for one in own])
        after = np.mean([*map(_average_precision, chances, own)])
        print(f"{name}: {len(own)} descriptions, the file ranker alone {before:.3f}, coupdate {after:.3f}")
        given += chances
        right += [one.files.is_right for one in own]
    chance, is_right = np.concatenate(given), np.concatenate(right)
    for low, high in pairwise((0.05, 0.15, 0.25, 0.4, 0.6, 0.8, 1)):
        rows = (chance > low) & (chance <= high)
        print(f"given {chance[rows].mean():.0%}, right {is_right[rows].mean():.0%} of {rows.sum():,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("repos", "data", "cache"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    cache = args.cache.resolve()
    cache.mkdir(exist_ok=True)
    groups = {name: collect(name, args.repos, args.data, cache) for name in SIZES}
    found = {name: [*examples(own, cache, is_message=not HISTORIES[name].issues)] for name, own in groups.items()}
    report(found)
    every = [one for own in found.values() for one in own]
    weights = Weights(fit_files(every), fit_passages(every))
    SHIPPED_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(weights)) + b"\n")


if __name__ == "__main__":
    main()
