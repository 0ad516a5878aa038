"""Which labels are likely wrong.

A doubt is raised only where audits find it right more often than not. People file much as a bug that is none, so there
the model's word is enough. They seldom file a bug as something else, and most wishes that read like one were typed so
on purpose: there the title must also report a failure that nobody could want. Between other types, no doubt is raised.
"""

import polars as pl

from coupdate.errors import CoupdateError
from coupdate.issues import FALSE_BUG, MISLABELS, MISSED_BUG
from coupdate.issues.explain import WORDS_SHOWN
from coupdate.issues.labels import BUG
from coupdate.issues.text import MAX_TITLE_CHARACTERS

_FAILURE = (
    r"\b(?:\w+(?:Exception|Error)|A?IOOBE|(?i:"
    r"npes?|null ?pointer\w*|crash\w*|segfaults?|segmentation fault|panics?|throws .{0,40}exception"
    r"|deadlocks?|hangs?|freezes?|(?:infinite|endless) (?:loop|recursion)|loops (?:endlessly|forever)|race condition"
    r"|leaks?|out of memory|stack overflows?|corrupt\w*|data loss))\b"
)


def with_doubts(predictions: pl.DataFrame, sure: float) -> pl.DataFrame:
    """Add `likely_mislabelled`, its direction as `mislabel`, and `is_bug`.

    To doubt a `bug` label the model must be `sure`, and to doubt another it may have only half as much doubt left.
    """
    label, bug, words = pl.col("label"), pl.col("bug_probability"), pl.col("words")
    failure = pl.col("title").str.head(MAX_TITLE_CHARACTERS).str.extract(_FAILURE, 0).str.to_lowercase()
    false_bug = (label == BUG) & ((1 - bug).round(4) >= sure)
    missed_bug = (label != BUG) & (bug >= round((1 + sure) / 2, 4)) & failure.is_not_null()
    mislabel = pl.when(false_bug).then(pl.lit(FALSE_BUG)).when(missed_bug).then(pl.lit(MISSED_BUG))
    failure_first = pl.concat_list(failure, words).list.unique(maintain_order=True).list.head(WORDS_SHOWN)
    return predictions.with_columns(
        likely_mislabelled=mislabel.is_not_null(),
        mislabel=mislabel,
        is_bug=pl.when(label.is_null()).then(pl.col("type") == BUG).otherwise((label == BUG) & ~false_bug),
        words=pl.when(missed_bug).then(failure_first).otherwise(words),
    )


def likely_mislabelled(predictions: pl.DataFrame, direction: str | None = None) -> pl.DataFrame:
    """The predictions that contradict their labels, surest first. `direction` keeps one kind of `mislabel`."""
    if direction not in (None, *MISLABELS):
        raise CoupdateError(f"A label cannot be wrong as {direction!r}. Choose {' or '.join(MISLABELS)}.")
    bug = pl.col("bug_probability")
    doubted = predictions.filter(pl.col("mislabel").is_in([direction] if direction else MISLABELS))
    return doubted.sort(pl.max_horizontal(bug, 1 - bug), descending=True, maintain_order=True)
