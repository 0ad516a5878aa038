"""Decides which places are warnings, from what the file checker and the line checker say together."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from coupdate.learning.network import Floats
from coupdate.ranking.model import Model
from coupdate.ranking.places.features import RankedFile
from coupdate.ranking.places.model import LineModel

# The share of `check.false_alarm_rate` for files that the file checker warns about with no support from a line.
ALONE_SHARE = 0.1
# The two checkers seldom err on the same change, so each can afford a low threshold when they must agree.
_JOINT_SHARE = 1.2
_FILE_WEIGHT = 1 / 3
_MOST_FILE_DOUBT = 2.0  # logits; a sure line must be able to outvote a file checker that did not look at its file
_TOUCHED_DOUBT = 1.3  # logits; a line in a touched file has no second opinion
# A change with one warning is probably unfinished, and has had its false alarm if not. Others need this much less.
ONCE_WARNED = 1.0


class Thresholds(NamedTuple):
    file: float
    line: float

    @classmethod
    def at(cls, false_alarm_rate: float, files: Model, lines: LineModel) -> Self:
        rate = false_alarm_rate * _JOINT_SHARE
        return cls(files.threshold(rate), lines.threshold(rate))

    def margins(self, paths: Sequence[str], alarms: Floats, untouched: Sequence[RankedFile]) -> Floats:
        """For places with these paths and alarms, how many logits each lies above the level of a warning."""
        of_files = {file.path: max(file.alarm - self.file, -_MOST_FILE_DOUBT) for file in untouched}
        margins = [
            (1 - _FILE_WEIGHT) * own + _FILE_WEIGHT * of_files[path] if path in of_files else own - _TOUCHED_DOUBT
            for path, own in zip(paths, (alarms - self.line).tolist(), strict=True)
        ]
        return np.array(margins, np.float32)

    def files_once_warned(self, untouched: Sequence[RankedFile]) -> list[str]:
        return [file.path for file in untouched if file.alarm > self.file - ONCE_WARNED]
