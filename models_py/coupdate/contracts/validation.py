"""Runs every suite on a warehouse, and writes the results and the Data Docs."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import TYPE_CHECKING

from coupdate.contracts.results import RuleResult, SuiteResult, Validation, docs_folder
from coupdate.contracts.suites import Suite, load_suites
from coupdate.warehouse.record import is_learned, read_record

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from coupdate.contracts.checker import Checker
    from coupdate.contracts.data_docs import Page
    from coupdate.warehouse.store import Warehouse


def validate(warehouse: Warehouse) -> Validation:
    """Checks the warehouse as it stands, without changing it."""
    version = warehouse.version()  # first, since a build may end while the suites run
    with warehouse.read() as con:
        from coupdate.contracts.checker import Checker
        from coupdate.contracts.data_docs import write_docs

        checker = Checker()
        pages = [run_suite(checker, suite, con) for suite in load_suites()]
    validation = Validation(datetime.now(UTC), [result for result, _ in pages], version)
    write_docs(docs_folder(warehouse), validation, pages)
    return validation


def run_suite(checker: Checker, suite: Suite, con: DuckDBPyConnection) -> Page:
    """One suite's outcome. A query that no longer fits its table is a breach too."""
    import duckdb

    from coupdate.warehouse.database import rows

    result = SuiteResult(suite.name, suite.meta.table, suite.notes)
    schema, _, name = suite.meta.table.rpartition(".")
    listed = "select 1 from information_schema.tables where table_schema = ? and table_name = ?"
    # A report builds only some marts, while a table that a whole build leaves out is a breach.
    if not is_learned(read_record(con)) and not rows(con, listed, [schema or "main", name]):
        result.skipped = "The table is not built yet. `coupdate build` builds it."
        return result, None
    if suite.meta.needs_history and not rows(con, "select 1 from raw.changes limit 1"):
        result.skipped = "The warehouse holds no history."
        return result, None
    try:
        frame = con.sql(suite.meta.query).df()
    except duckdb.Error as error:
        finding = f"its query fails ({str(error).splitlines()[0]})"
        result.rules = [RuleResult("The table is there, with the agreed columns", "", False, finding)]
        return result, None
    return checker.run(suite, frame, "validate")
