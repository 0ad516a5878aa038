"""The reporter's earlier record, as features."""

from pathlib import Path

import numpy as np
import polars as pl
from scipy.special import logit

from coupdate.issues.hashing import Floats, Indices
from coupdate.issues.labels import UNKNOWN
from coupdate.warehouse import database

_QUERY = Path(__file__).with_name("reporter_record.sql")
# A newcomer's bug share starts at the project's, with the weight of this many issues.
_PRIOR_ISSUES = 3


def reporter_records(issues: pl.DataFrame, is_bug: Indices) -> pl.DataFrame:
    """A row for each issue. `is_bug` is 1, 0 or UNKNOWN."""
    visible = pl.Series("is_bug", is_bug).replace(UNKNOWN, None).cast(pl.Boolean)
    table = issues.select("reporter", "created_at", visible).with_row_index("row_index")
    with database.connect(config={"threads": "1"}) as con:
        con.register("issues", table.to_arrow())
        return pl.DataFrame(con.sql(_QUERY.read_text(encoding="utf-8")).pl())


def reporter_features(issues: pl.DataFrame, is_bug: Indices) -> Floats:
    """Issues filed, time in the project and bug share. All are zero without an earlier record."""
    filed, labelled, bugs, days = reporter_records(issues, is_bug).to_numpy().T
    usual = is_bug[is_bug != UNKNOWN].mean()
    share = (bugs + _PRIOR_ISSUES * usual) / (labelled + _PRIOR_ISSUES)
    return np.column_stack([np.log1p(filed) / 2, np.log1p(days) / 3, logit(share) - logit(usual)])
