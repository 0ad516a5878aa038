"""Plain cases of a forgotten edit. They are too rare for the checker to learn well, so they get a least alarm."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coupdate.learning.network import Floats

# The alarm is above the usual threshold. In a project that has had too many false alarms, only the surest stay above.
_LEAST_ALARM, _FOR_EACH_LOGIT = 0.9, 0.3


def least_alarms(names: Sequence[str], values: NDArray[Any], logit: Floats) -> Floats:
    """For a few candidates, from their features. Each case also needs the rankers to think well of the line."""

    def of(name: str) -> NDArray[Any]:
        return values[:, names.index(name)]

    # A rare line that the change rewrites, among lines like those around the edit.
    is_copy = (of("line_removed:own") >= 1.2) & (of("line_removed:run_close") >= 0.55) & (logit > 0)
    # A document has a rare value that the change replaces, near other names from the edit.
    is_stated = (of("role_doc") > 0) & (of("replaced:own") >= 1.1) & (of("pair_gone:own") == 0) & (logit > -1)
    is_stated &= np.maximum(of("kept:near"), of("context:near")) > 0.8
    # A list has the items around a new one, and not that one.
    is_lacking = (of("neighbour:own") >= 0.55) & (of("context:near") > 1.5) & (of("fresh:near") < 0.1) & (logit > -1.2)
    return np.where(is_copy | is_stated | is_lacking, _LEAST_ALARM + _FOR_EACH_LOGIT * logit, -np.inf).astype(
        np.float32
    )
