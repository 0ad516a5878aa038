"""Tells the user the share of bugs that was estimated."""

import polars as pl

_SHOWN = 5  # trackers


def share_note(predictions: pl.DataFrame) -> str | None:
    """The estimated share of bugs in the largest trackers that have unlabelled issues."""
    trackers = (
        predictions.group_by("tracker")
        .agg(pl.col("bug_share").first(), issues=pl.len(), unlabelled=pl.col("label").null_count())
        .filter(pl.col("unlabelled") > 0)
        .sort("issues", "tracker", descending=[True, False])
    )
    shown = [f"{share:.0%} of {issues:,} in {name}" for name, share, issues, _ in trackers.head(_SHOWN).iter_rows()]
    more = f"; the column bug_share has {trackers.height - _SHOWN:,} more" if trackers.height > _SHOWN else ""
    return f"Estimated share of bugs: {', '.join(shown)}{more}." if shown else None
