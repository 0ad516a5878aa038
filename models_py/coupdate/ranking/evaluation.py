"""Reads the replay that training stored."""

from typing import Any

from coupdate.errors import CoupdateError
from coupdate.warehouse.store import Warehouse

MODEL = "coupdate"  # our own method's name among the plain formulas
TASKS = {
    "next": "one file is given",
    "rest": "some of the files are given",
    "edited": "some files and their diff",
    "described": "some files, their diff and the subject",
    "locate": "the subject alone",
    "told": "one file and the message",
    "issue": "the text of a linked issue",
}
# These are measured on request, on half-done changes in a working tree.
LINE_TASKS = {"places": "some of the edits", "places-locate": "the subject alone"}
WARNING_TASKS = {"warnings": "either level", "broken": "broken", "likely": "likely"}
COLUMNS = ("task", "method", "questions", "mean_average_precision", "recall_at_10", "caught", "false_alarms")


def summary(warehouse: Warehouse) -> list[dict[str, Any]]:
    """A row for each task and method. `check` is given at the nearest stored false-alarm setting."""
    rows = warehouse.rows(
        """
        with ranking as (from learned.replay where mean_average_precision > 0 or method = $model),
        warnings as (
            select 'check' as task, method, changes as questions, caught, false_alarms from learned.replay_alarms
            where changes > 0
            qualify row_number() over (partition by method order by abs(setting - $rate)) = 1
        )
        from (from ranking union all by name from warnings)
        order by list_position($tasks, task), method != $model, method
        """,
        {"rate": warehouse.settings().check.false_alarm_rate, "tasks": list(TASKS), "model": MODEL},
    )
    if not rows:
        raise CoupdateError("There is too little history to replay: it takes 20 updates, some of several files.")
    return rows
