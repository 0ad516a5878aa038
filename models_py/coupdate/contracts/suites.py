"""Loads the suites. Each file is a Great Expectations suite whose `meta` holds the query it checks."""

from __future__ import annotations

from functools import cache
from typing import Any, Literal

import msgspec

from coupdate.bundled import bundled

Occasion = Literal["import", "validate"]


class RuleMeta(msgspec.Struct, forbid_unknown_fields=True):
    """Our additions to an expectation."""

    column: str | None = None  # the table's column, when the expectation tests a computed one
    # An export must have rows, while an unused raw table has none; some links exist only in the warehouse.
    only: Occasion | None = None


class Rule(msgspec.Struct, forbid_unknown_fields=True):
    """One expectation."""

    type: str
    description: str
    kwargs: dict[str, Any]
    meta: RuleMeta = msgspec.field(default_factory=RuleMeta)

    @property
    def column(self) -> str:
        """The column or columns to name in a message. Empty for a rule about the whole table."""
        named = self.meta.column or self.kwargs.get("column") or self.kwargs.get("column_A")
        return str(named or ", ".join(name for name in self.kwargs.get("column_list", []) if name != "source"))


class SuiteMeta(msgspec.Struct, forbid_unknown_fields=True):
    """The table under contract, and the query that yields the rows to check."""

    table: str
    query: str
    needs_history: bool = False  # a warehouse may hold issues alone


class Suite(msgspec.Struct, forbid_unknown_fields=True):
    """The contract of one table."""

    name: str
    notes: str
    meta: SuiteMeta
    expectations: list[Rule]


@cache
def load_suites() -> list[Suite]:
    """Every suite that ships with coupdate, raw inputs first."""
    folder = bundled("data_contracts")
    files = sorted(folder.glob("raw/*.yml")) + sorted(folder.glob("marts/*.yml"))
    return [msgspec.yaml.decode(file.read_bytes(), type=Suite) for file in files]
