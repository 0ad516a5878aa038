"""How the model did on updates that it had not yet learned from."""

from statistics import fmean
from typing import Any

from coupdate.api.evaluation import MODEL, TASKS
from coupdate.explore.memory import Rows, Source, codebase_of

FEW_QUESTIONS = 100
FEW_CHANGES = 50


def replay(source: Source) -> tuple[Rows, Rows]:
    """The scores of the ranking tasks, and those of the warnings at the configured false-alarm rate."""
    rows = codebase_of(source).evaluate(stored=True)
    ranking = [row | {"given": TASKS[row["task"]]} for row in rows if row["task"] in TASKS]
    return ranking, [row for row in rows if row["task"] not in TASKS]


def verdict(ranking: Rows) -> dict[str, Any]:
    """The model against whichever plain formula was best at each task, as means over all questions."""
    own = [row for row in ranking if row["method"] == MODEL]
    best = [
        max(
            (row["mean_average_precision"] for row in ranking if row["task"] == task and row["method"] != MODEL),
            default=0,
        )
        for task in (row["task"] for row in own)
    ]
    weights = [row["questions"] for row in own]
    return {
        "tasks": len(own),
        "questions": sum(weights),
        "wins": sum(row["mean_average_precision"] > rival for row, rival in zip(own, best, strict=True)),
        "score": fmean([row["mean_average_precision"] for row in own], weights),
        "best_formula": fmean(best, weights),
        "recall_at_10": fmean([row["recall_at_10"] for row in own], weights),
    }


def calibration(source: Source) -> Rows:
    return codebase_of(source).rows(
        "select predicted, observed, suggestions from learned.replay_calibration order by predicted"
    )


def alarms(source: Source) -> Rows:
    return codebase_of(source).rows(
        """
        select method, setting, caught, false_alarms, changes from learned.replay_alarms
        where changes > 0 and caught is not null order by method, setting
        """
    )
