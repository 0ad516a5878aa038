"""The rows of `Codebase.evaluate`, and other views of them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import msgspec

from coupdate.api.codebase import Codebase
from coupdate.ranking.evaluation import COLUMNS, LINE_TASKS, MODEL, TASKS, WARNING_TASKS

__all__ = [
    "COLUMNS",
    "LINE_TASKS",
    "MODEL",
    "TASKS",
    "WARNING_TASKS",
    "MeasuredLines",
    "by_task",
    "store_lines",
    "stored_lines",
]

_LINES_FILE = "warehouse.evaluation.json"


class MeasuredLines(msgspec.Struct):
    measured_at: datetime
    rows: list[dict[str, Any]]  # of the `LINE_TASKS` and `WARNING_TASKS`; none if there were too few changes


def store_lines(codebase: Codebase, rows: list[dict[str, Any]]) -> None:
    """Keep the figures for lines, which take minutes to measure, for the app."""
    with suppress(OSError):  # a warehouse that cannot be written to can still be evaluated
        content = msgspec.json.encode(MeasuredLines(datetime.now(UTC), rows))
        (codebase.warehouse.folder / _LINES_FILE).write_bytes(content)


def stored_lines(codebase: Codebase) -> MeasuredLines | None:
    try:
        return msgspec.json.decode((codebase.warehouse.folder / _LINES_FILE).read_bytes(), type=MeasuredLines)
    except (OSError, msgspec.DecodeError):
        return None


def by_task(rows: Sequence[dict[str, Any]], tasks: Mapping[str, str] = TASKS) -> list[dict[str, Any]]:
    """A row for each ranking task, with each method's mean average precision in a column of its name."""
    ranking = [row for row in rows if row["task"] in tasks]
    methods = dict.fromkeys(row["method"] for row in ranking)
    table = {
        row["task"]: {"task": row["task"], "given": tasks[row["task"]], "questions": row["questions"]} | methods
        for row in ranking
    }
    for row in ranking:
        table[row["task"]][row["method"]] = row["mean_average_precision"]
    return list(table.values())
