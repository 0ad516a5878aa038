"""Runs the warehouse's `ranker_features` view on a set of questions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from coupdate.learning.network import Floats
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

QUESTION_TABLES = ("questions", "question_files", "question_terms", "question_lines")
QUESTIONS_AT_ONCE = 600

# On this long query, these take more time than they save.
_NOT_WORTH_PLANNING = (
    "projection_pullup,projection_placement,statistics_propagation,common_subexpressions,common_subplan"
)

# Null means that a signal did not reach the file. No id is 0.
_VALUES = """
question_id, file_id,
coalesce(columns(lambda name: name not in ('question_id', 'file_id') and not starts_with(name, 'why_'))::float, 0)
"""
_EVIDENCE = """
coalesce(columns(['why_path', 'why_word']), ''),
coalesce(columns(lambda name: name not in ('why_path', 'why_word') and starts_with(name, 'why_')), 0)
"""

Evidence = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Features:
    """One row for each question and candidate file. A question's rows are together."""

    names: tuple[str, ...]
    question_id: NDArray[np.int64]
    file_id: NDArray[np.int64]
    values: Floats

    def __len__(self) -> int:
        return len(self.file_id)

    def __getitem__(self, name: str) -> Floats:
        return self.values[:, self.names.index(name)]

    def take(self, rows: NDArray[Any]) -> Self:
        return type(self)(self.names, self.question_id[rows], self.file_id[rows], self.values[rows])

    @cached_property
    def starts(self) -> NDArray[np.intp]:
        """The first row of each question."""
        return np.flatnonzero(np.diff(self.question_id, prepend=-1))

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        return np.diff(self.starts, append=len(self))

    def per_question(self, reduce: np.ufunc, values: NDArray[Any]) -> NDArray[Any]:
        """For each row, its question's maximum, sum or the like."""
        return np.repeat(reduce.reduceat(values, self.starts), self.sizes, axis=0)

    def places(self, scores: NDArray[Any]) -> NDArray[np.intp]:
        """Each row's place in its question by falling score, from 0."""
        order = np.lexsort((-scores, np.repeat(self.starts, self.sizes)))
        places = np.empty(len(self), np.intp)
        places[order] = np.arange(len(self)) - np.repeat(self.starts, self.sizes)
        return places


def compute(con: Connection, *, with_evidence: bool = False) -> tuple[Features, Evidence]:
    """The features of whichever questions the connection's question tables hold, and on request the `why_` columns."""
    con.execute(f"set disabled_optimizers = '{_NOT_WORTH_PLANNING}'")
    columns = con.execute(f"select {_VALUES}, {_EVIDENCE * with_evidence} from ranker_features").fetchnumpy()
    con.execute("reset disabled_optimizers")
    question_id, file_id = (np.asarray(columns.pop(key), np.int64) for key in ("question_id", "file_id"))
    order = np.lexsort((file_id, question_id))
    evidence = {name: columns.pop(name)[order] for name in list(columns) if name.startswith("why_")}
    values = np.empty((len(order), len(columns)), np.float32, order="F")
    for at, column in enumerate(columns.values()):
        values[:, at] = column[order]
    return Features(tuple(columns), question_id[order], file_id[order], values), evidence


def of_past_questions(con: Connection, question_ids: Sequence[int]) -> Iterator[Features]:
    """The features of training questions, a bounded number at a time."""
    try:
        for start in range(0, len(question_ids), QUESTIONS_AT_ONCE):
            for table in QUESTION_TABLES:
                con.execute(
                    f"create or replace temp table {table} as from warehouse.main.{table} "
                    "where question_id in (select unnest(?::bigint[]))",
                    [question_ids[start : start + QUESTIONS_AT_ONCE]],
                )
            yield compute(con)[0]
    finally:
        for table in QUESTION_TABLES:
            con.execute(f"drop table if exists temp.main.{table}")


def are_answers(con: Connection, features: Features) -> NDArray[np.bool_]:
    """Which candidates of training questions really changed."""
    keys = database.column(con, "select question_id * 4294967296 + file_id from warehouse.main.question_answers")
    return np.isin(features.question_id * 2**32 + features.file_id, keys)
