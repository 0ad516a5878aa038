"""The figures of docs/places.md."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import groupby

import numpy as np

from coupdate.ranking.answering.allowance import Ledger
from coupdate.ranking.model import Model, sigmoid
from coupdate.ranking.places.half_done import average_precision
from coupdate.ranking.places.model import (
    FILES_SHARE,
    LINES_SHARE,
    ONCE_WARNED,
    LineModel,
    Scores,
    by_file,
    calibration_inputs,
)
from coupdate.settings.check import CheckSettings
from places_examples import Example

Scored = Sequence[tuple[Example, Scores]]
_COLUMNS = (
    "locate",
    "part",
    "line",
    "file",
    "files alone",
    "files",
    "caught",
    "named",
    "noticed",
    "false",
    "unadjusted",
)


def figures(model: LineModel, scored: Scored) -> dict[str, float]:
    """The changes are in the order of time, and the thresholds follow them as they do in `check`."""
    rate, ledger, of_files = CheckSettings().false_alarm_rate, Ledger(), Model.shipped()
    found, was_noisy = defaultdict(list), None

    def warnings(case: Example, scores: Scores, scale: float) -> tuple[list[int], list[str]]:
        """Positions among the places, and files."""
        for_files, for_lines = (
            of_files.threshold(rate * scale * FILES_SHARE),
            model.threshold(rate * scale * LINES_SHARE),
        )
        if scores.alarm.max() <= for_lines and all(file.alarm <= for_files for file in case.ranked):
            return [], []
        files = [file.path for file in case.ranked if file.alarm > for_files - ONCE_WARNED]
        shown = [case.paths[at] for at in case.file[scores.rows]]
        loud = {
            *np.flatnonzero(scores.alarm > for_lines - ONCE_WARNED),
            *(shown.index(one) for one in files if one in shown),
        }
        return sorted(loud), [*dict.fromkeys(files + [shown[at] for at in sorted(loud) if shown[at] not in case.given])]

    for _, of_change in groupby(scored, lambda pair: pair[0].parent):
        for case, scores in of_change:  # its `whole` comes before its `short`
            untouched: set[Hashable] = {path for path, _, _ in case.wanted if path not in case.given}
            if case.task in _COLUMNS:
                found[case.task].append(average_precision(case.site[scores.rows].tolist(), {*range(len(case.wanted))}))
            if case.task == "part" and untouched:
                paths, logits = [file.path for file in case.ranked], by_file(case.paths, case.file, scores.logit)
                order = np.argsort(-model.files(case.ranked, logits), kind="stable")
                found["files alone"].append(average_precision(paths, untouched))
                found["files"].append(average_precision([paths[at] for at in order], untouched))
            elif case.task == "whole":
                found["false"].append(was_noisy := any(warnings(case, scores, ledger.scale)))
                found["unadjusted"].append(any(warnings(case, scores, 1)))
            elif case.task == "short":
                loud, files = warnings(case, scores, ledger.scale)
                found["caught"].append(bool((case.site[scores.rows[loud[:3]]] >= 0).any()))
                found["noticed"].append(bool(files or loud) and not was_noisy)
                found["named"] += [path in files[:3] for path in untouched]
        if was_noisy is not None:
            ledger.count(was_noisy, rate)
        was_noisy = None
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
