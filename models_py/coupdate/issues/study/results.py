"""Keeps the latest study in the warehouse, as `learned.issue_study_*`."""

from collections.abc import Mapping

import polars as pl

from coupdate.issues.study.methods import TABLES
from coupdate.warehouse.database import append
from coupdate.warehouse.store import Warehouse


def store_study(warehouse: Warehouse, tables: Mapping[str, pl.DataFrame]) -> None:
    with warehouse.write() as draft, draft.connect() as con:
        for name in TABLES:
            con.execute(f"delete from learned.issue_study_{name}")
            append(con, f"learned.issue_study_{name}", tables[name])


def stored_study(warehouse: Warehouse) -> dict[str, pl.DataFrame]:
    """Each table by its name. All are empty until a study has run."""
    with warehouse.read() as con:
        return {name: con.sql(f"select * from learned.issue_study_{name} order by rowid").pl() for name in TABLES}
