"""What a report gives."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Report:
    columns: Sequence[str]
    rows: list[dict[str, Any]]
    why_empty: str | None = None
    notes: Sequence[str] = ()  # all that a reader should be told beside the rows, including why there are none
    appendix: Report | None = None  # a second table that belongs with the first

    @classmethod
    def empty(cls, columns: Sequence[str], why: str, notes: Sequence[str] = ()) -> Report:
        return cls(columns, [], why, [f"The report is empty. {why}", *notes])
