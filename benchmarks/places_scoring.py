"""The figures of docs/places.md."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from coupdate.ranking.model import sigmoid
from coupdate.ranking.places.half_done import average_precision
from coupdate.ranking.places.model import LineModel, Scores, by_file, calibration_inputs
from places_examples import Example

Scored = Sequence[tuple[Example, Scores]]
_COLUMNS = ("locate", "part", "line", "file", "files alone", "files")


def figures(model: LineModel, scored: Scored) -> dict[str, float]:
    """Warnings are not scored here: the file checker has learned from most of these changes."""
    found = defaultdict(list)
    for case, scores in scored:
        untouched: set[Hashable] = {path for path, _, _ in case.wanted if path not in case.given}
        if case.task in _COLUMNS:
            found[case.task].append(average_precision(case.site[scores.rows].tolist(), {*range(len(case.wanted))}))
        if case.task == "part" and untouched:
            paths, logits = [file.path for file in case.ranked], by_file(case.paths, case.file, scores.logit)
            order = np.argsort(-model.files(case.ranked, logits), kind="stable")
            found["files alone"].append(average_precision(paths, untouched))
            found["files"].append(average_precision([paths[at] for at in order], untouched))
    return {name: float(np.mean(found[name])) for name in _COLUMNS}


def show(table: dict[str, dict[str, float]], model: LineModel, scored: Mapping[str, Scored]) -> None:
    mean = {name: float(np.mean([row[name] for row in table.values()])) for name in _COLUMNS}
    print(f"{'':10}" + "".join(f"{name:>12}" for name in _COLUMNS))
    for name, row in (table | {"mean": mean}).items():
        print(f"{name:10}" + "".join(f"{value:12.3f}" for value in row.values()))
    asked = [pair for pairs in scored.values() for pair in pairs if pair[0].task in _COLUMNS]
    given = sigmoid(np.concatenate([calibration_inputs(one.logit, one.rows) for _, one in asked]) @ model.calibration)
    is_right = np.concatenate([case.site[one.rows] >= 0 for case, one in asked])
    bands = [np.round(given, 1) == tenth / 10 for tenth in range(10)]
    print("given, right:", *(f"{given[band].mean():.0%} {is_right[band].mean():.0%};" for band in bands if band.any()))
