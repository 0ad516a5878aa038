"""Train the shipped line model, and score it on repositories that it has not learned from.

python benchmarks/train_places.py CLONES CACHE
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from coupdate.learning.network import Network
from coupdate.ranking.places.model import (
    CHECKED_PLACES,
    SHIPPED_FILE,
    LineModel,
    Scores,
    by_file,
    calibration_inputs,
    file_inputs,
)
from places_corpus import MORE, REVISIONS, clone_of, collect
from places_examples import Example, examples
from places_scoring import figures, show
from places_training import Rows, Slopes, Trainer, checking_slopes, ranking_slopes

SHOWN = 20
_HIDDEN = (64, 32)
_WEIGHTS = {"locate": 1, "part": 1.5, "short": 1, "line": 0.7, "file": 0.5}
_CHECK_WEIGHTS = {"whole": 4, "short": 1, "part": 0.5}
_DECAY = 1.5
_LEAST_SCALE = 1  # a feature that is nearly always 0 must not shout when it is not
_KEPT = 0.12  # the share of the wrong candidates that the first pass sees
_HARD = 28  # how many of them a later pass sees, mostly those that score well


class Recipe(NamedTuple):
    slopes: Slopes
    rate: float
    passes: int
    questions: int  # in one step


_RANKER, _CHECKER = Recipe(ranking_slopes, 3e-3, 6, 16), Recipe(checking_slopes, 1e-3, 4, 32)


def fit(cases: Sequence[Example], members: int) -> LineModel:
    """The networks. What is fitted to held-back scores is left empty."""
    sample = np.concatenate([case.values[::16] for case in cases[::3]]).astype(np.float32)
    nothing = np.zeros(3), np.zeros(4), np.zeros(1, np.float32)
    model = LineModel(cases[0].names, sample.mean(axis=0), sample.std(axis=0) + _LEAST_SCALE, (), (), *nothing)
    asked, chance = [case for case in cases if (case.site >= 0).any()], np.random.default_rng(0)
    kept = [np.where(case.site >= 0, 1, _KEPT) for case in asked]

    def drawn(number: int, turn: int, network: Network) -> Rows:
        case = asked[number]
        if turn == 1:
            odds = np.exp(0.7 * network.logits(model.inputs(case.values)))
            kept[number] = np.where(case.site >= 0, 1, np.clip(_HARD * odds / odds.sum(), 0.03, 1))
        rows = np.flatnonzero(chance.random(len(case.site)) < kept[number])
        return Rows(case.values[rows], case.site[rows], 1 / kept[number][rows], _WEIGHTS[case.task])

    rankers = [Network.random([len(model.names), *_HIDDEN], seed) for seed in range(members)]
    for network in rankers:
        network.layers[-1][-1] = -5  # few candidates are right
    model = replace(model, rankers=_trained(model, rankers, _RANKER, len(asked), drawn))
    best = [_best_rows(model, case) for case in cases if case.task in _CHECK_WEIGHTS]
    return replace(model, checkers=_trained(model, model.rankers, _CHECKER, len(best), lambda at, *_: best[at]))


def _best_rows(model: LineModel, case: Example) -> Rows:
    rows = np.argsort(-model.rankers[0].logits(model.inputs(case.values)))[: 4 * CHECKED_PLACES]
    alone = np.ones(len(rows), np.float32)
    return Rows(case.values[rows], case.site[rows], alone, _CHECK_WEIGHTS[case.task], case.task == "whole")


def _trained(
    model: LineModel, start: Sequence[Network], recipe: Recipe, count: int, rows_of: Callable[[int, int, Network], Rows]
) -> tuple[Network, ...]:
    """`rows_of` gets the number of one of `count` questions, that of the pass, and a network as it is by then."""
    trainers, chance = [Trainer(one, recipe.slopes, _DECAY) for one in start], np.random.default_rng(1)
    steps = [
        (turn, numbers)
        for turn in range(recipe.passes)
        for numbers in np.array_split(chance.permutation(count), count // recipe.questions)
    ]
    for step, (turn, numbers) in enumerate(steps):
        batch = [rows_of(number, turn, trainers[0].network) for number in numbers]
        inputs = model.inputs(np.concatenate([rows.values for rows in batch]))
        for trainer in trainers:
            trainer.step(inputs, batch, recipe.rate * min(1.01 - step / len(steps), (step + 1) / 30))
    return tuple(trainer.network for trainer in trainers)


def held_back(corpus: dict[str, list[Example]], folds: int, members: int) -> dict[str, list[Scores]]:
    """Each repository's scores, from networks that learned from others."""
    names, scores = list(REVISIONS), {}
    for fold in range(folds):
        left_out = names[fold::folds]
        model = fit([case for name in corpus if clone_of(name) not in left_out for case in corpus[name]], members)
        for name in left_out:
            scores[name] = [model.score(case.values, case.file, case.line, SHOWN) for case in corpus[name]]
    return {name: scores[name] for name in names}


def calibrated(model: LineModel, scored: Sequence[tuple[Example, Scores]]) -> LineModel:
    found = defaultdict(list)
    for case, scores in scored:
        if case.task in ("locate", "part", "line", "file"):
            found["lines"].append((calibration_inputs(scores.logit, scores.rows), case.site[scores.rows] >= 0))
            logits, wanted = by_file(case.paths, case.file, scores.logit), {path for path, _, _ in case.wanted}
            seen = [file for file in case.ranked if file.path in logits]
            if seen and wanted - {*case.given} and case.task in ("part", "line"):
                found["files"].append((file_inputs(seen, logits), np.array([file.path in wanted for file in seen])))
    regression = LogisticRegression(fit_intercept=False)
    lines, files = (
        regression.fit(*map(np.concatenate, zip(*found[kind], strict=True))).coef_[0] for kind in ("lines", "files")
    )
    alarms = np.array([scores.alarm.max() for case, scores in scored if case.task == "whole"], np.float32)
    return replace(model, calibration=lines, file_weights=files, complete_alarms=alarms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", type=Path, help=f"a folder with clones named {', '.join(REVISIONS)}")
    parser.add_argument("cache", type=Path)
    parser.add_argument("--folds", type=int, default=2)
    parser.add_argument("--members", type=int, default=3, help="how many networks to average")
    args = parser.parse_args()
    args.cache.mkdir(exist_ok=True)
    for name in REVISIONS | MORE:
        collect(name, args.clones.resolve(), args.cache.resolve())
    corpus = {name: examples(name, args.cache.resolve()) for name in REVISIONS | MORE}
    scores = held_back(corpus, args.folds, args.members)
    scored = {name: list(zip(corpus[name], scores[name], strict=True)) for name in scores}
    model = fit([case for cases in corpus.values() for case in cases], args.members)
    model = calibrated(model, [pair for pairs in scored.values() for pair in pairs])
    show({name: figures(model, pairs) for name, pairs in scored.items()}, model, scored)
    SHIPPED_FILE.write_bytes(model.to_bytes())


if __name__ == "__main__":
    main()
