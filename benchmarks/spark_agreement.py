"""Compares the rows that two engines gave for one model."""

from dataclasses import dataclass

import numpy as np
import polars as pl

# Some inputs are stored as 32-bit floats, which the engines widen at different points.
TOLERANCE = 1e-5
# Of two words that explain a suggestion equally well, either engine may give either.
_ARBITRARY = ("why_word",)
_KEYS = {"ranker_features": ["question_id", "file_id"]}


@dataclass(frozen=True)
class Agreement:
    rows: int
    differing: int  # rows that one side lacks, or in which a value differs
    columns: list[str]  # where they differ


def compare(model: str, expected: pl.DataFrame, found: pl.DataFrame) -> Agreement:
    """Rows are matched by all that is not a float. A whole number counts as equal whatever its type."""
    if expected.columns != found.columns:
        return Agreement(expected.height, max(expected.height, 1), ["the names of the columns"])
    names = [name for name in expected.columns if name not in _ARBITRARY]
    floats = [name for name in names if expected[name].dtype.is_float() or found[name].dtype.is_float()]
    keys = _KEYS.get(model) or [name for name in names if name not in floats]

    def plain(frame: pl.DataFrame) -> pl.DataFrame:
        numbers = {name: pl.Float64 if name in floats else pl.Int64 for name in names if frame[name].dtype.is_numeric()}
        ordered = frame.select(names).cast(numbers).sort(*keys, *floats)  # type: ignore[arg-type]
        return ordered.with_columns(copy=pl.int_range(pl.len()).over(keys))

    both = plain(expected).join(plain(found), on=[*keys, "copy"], nulls_equal=True, suffix=" found")
    wrong = np.zeros(both.height, bool)
    columns = [] if expected.height == found.height == both.height else ["unmatched rows"]
    for name in (name for name in names if name not in keys):
        one, other = both[name], both[f"{name} found"]
        if name in floats:
            same = np.isclose(one.to_numpy(), other.to_numpy(), rtol=TOLERANCE, atol=1e-9, equal_nan=True)
        else:
            same = one.eq_missing(other).to_numpy()
        wrong |= ~same
        columns += [] if same.all() else [name]
    return Agreement(expected.height, max(expected.height, found.height) - both.height + int(wrong.sum()), columns)
