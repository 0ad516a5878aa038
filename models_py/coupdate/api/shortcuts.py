"""`Codebase`'s main methods as functions, for a script that asks once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coupdate.api.codebase import Codebase
from coupdate.api.location import Files, Where
from coupdate.progress import note
from coupdate.warehouse.database import Params
from coupdate.warehouse.record import Engine
from coupdate.warehouse.store import Warehouse

if TYPE_CHECKING:
    import polars as pl

    from coupdate.ranking.answering.question import Question
    from coupdate.ranking.answering.results import Answer, Suggestion


def build(
    repo: Path | str | Files | None = None,
    *,
    warehouse: Where = None,
    logs: Files = (),
    issues: Files = (),
    parse_db: Files = (),
    views: Files = (),
    revision: str = "HEAD",
    engine: Engine | None = None,
) -> Warehouse:
    codebase = Codebase(repo, warehouse=warehouse)
    codebase.build(logs=logs, issues=issues, parse_db=parse_db, views=views, revision=revision, engine=engine)
    return codebase.warehouse


def suggest(
    files: Files = (),
    *,
    diff: str | None = None,
    about: str | None = None,
    issue: str | None = None,
    top: int = 10,
    warehouse: Where = None,
) -> list[Suggestion]:
    return _listed(Codebase(warehouse=warehouse).suggest(files, diff=diff, about=about, issue=issue, top=top))


def suggest_many(
    questions: Iterable[Question], *, top: int = 10, warehouse: Where = None
) -> Iterator[list[Suggestion]]:
    return map(_listed, Codebase(warehouse=warehouse).suggest_many(questions, top=top))


def check(
    *, staged: bool = False, base: str | None = None, repo: Path | str | None = None, warehouse: Where = None
) -> list[Suggestion]:
    return _listed(Codebase(repo, warehouse=warehouse).check(staged=staged, base=base))


def _listed(answer: Answer) -> list[Suggestion]:
    for text in answer.notes:
        note(text)
    return answer.suggestions


def evaluate(warehouse: Where = None, *, changes: int = 0) -> list[dict[str, Any]]:
    return Codebase(warehouse=warehouse).evaluate(changes=changes)


def sql(query: str, params: Params = None, *, warehouse: Where = None) -> pl.DataFrame:
    return Codebase(warehouse=warehouse).sql(query, params)
