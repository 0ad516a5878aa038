"""What a validation found, and where it is kept for the app."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec

if TYPE_CHECKING:
    from coupdate.warehouse.store import Warehouse

RESULTS = "results.json"


class RuleResult(msgspec.Struct):
    """One expectation's outcome."""

    rule: str
    column: str
    passed: bool
    finding: str = ""
    examples: list[dict[str, str | None]] = []

    @property
    def failure(self) -> str:
        """What was found, and then the rule. On its own, a rule reads as if it held."""
        where = f"column {self.column}: " if self.column else ""
        return f'{where}{self.finding}, which breaks the rule "{self.rule}"'

    def explain(self) -> str:
        """The failure and the example rows, as lines of a message."""
        lines = [self.failure]
        for row in self.examples:
            cells = (f"{name}={'(empty)' if cell is None else repr(cell)}" for name, cell in row.items())
            lines.append("    " + ", ".join(cells))
        return "\n".join(lines)


class SuiteResult(msgspec.Struct):
    """One suite's outcome. A table that was not built has no rules and gives the reason."""

    suite: str
    table: str
    notes: str
    rows: int = 0
    rules: list[RuleResult] = []
    skipped: str | None = None

    @property
    def breaches(self) -> list[RuleResult]:
        """The rules that failed."""
        return [rule for rule in self.rules if not rule.passed]

    @property
    def status(self) -> str:
        """`passed`, `failed` or `skipped`."""
        return "skipped" if self.skipped else "failed" if self.breaches else "passed"


class Validation(msgspec.Struct):
    """One run of all suites."""

    validated_at: Annotated[datetime, msgspec.Meta(tz=True)]
    suites: list[SuiteResult]
    checked_version: tuple[int, ...] | None = None  # of the warehouse's file

    def is_about(self, warehouse: Warehouse) -> bool:
        """Whether nothing has been written to the warehouse since it was checked."""
        return self.checked_version == warehouse.version()

    @property
    def passed(self) -> bool:
        """Whether no rule failed."""
        return not any(suite.breaches for suite in self.suites)

    def summary(self) -> list[dict[str, object]]:
        """One row a suite."""
        return [
            {
                "suite": suite.suite,
                "table": suite.table,
                "status": suite.status,
                "rows": suite.rows,
                "rules": len(suite.rules),
                "breaches": len(suite.breaches),
            }
            for suite in self.suites
        ]


def docs_folder(warehouse: Warehouse) -> Path:
    """Holds the Data Docs (`index.html`) and the results of the last validation."""
    return warehouse.folder / "data_docs"


def last_validation(warehouse: Warehouse) -> Validation | None:
    """The results that `validate` last wrote, or None. Great Expectations is not imported."""
    try:
        return msgspec.json.decode((docs_folder(warehouse) / RESULTS).read_bytes(), type=Validation)
    except (OSError, msgspec.DecodeError):
        return None
