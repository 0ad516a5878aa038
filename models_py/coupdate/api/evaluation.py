"""The rows of `Codebase.evaluate`, and other views of them."""

from collections.abc import Mapping, Sequence
from typing import Any

from coupdate.ranking.evaluation import COLUMNS, LINE_TASKS, MODEL, TASKS, WARNING_TASKS

__all__ = ["COLUMNS", "LINE_TASKS", "MODEL", "TASKS", "WARNING_TASKS", "by_task"]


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
