"""The Python API, which the command line and the app also use."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coupdate.errors import CoupdateError
from coupdate.progress import note
from coupdate.ranking.answer import Answerer, Suggestion
from coupdate.ranking.checkout import Checkout
from coupdate.ranking.question import Question
from coupdate.settings import load_settings
from coupdate.warehouse import database
from coupdate.warehouse.build import build
from coupdate.warehouse.query import querying
from coupdate.warehouse.state import can_answer
from coupdate.warehouse.store import Warehouse

if TYPE_CHECKING:
    import polars as pl

__all__ = [
    "CoupdateError",
    "Question",
    "Suggestion",
    "Warehouse",
    "build",
    "check",
    "evaluate",
    "sql",
    "suggest",
    "suggest_many",
]

Where = Warehouse | Path | str | None


def suggest(
    files: Sequence[str | Path] = (),
    *,
    diff: str | None = None,
    about: str | None = None,
    issue: str | None = None,
    top: int = 10,
    warehouse: Where = None,
) -> list[Suggestion]:
    """The other files that a change will probably need, likeliest first. Builds the warehouse on first use.

    A path may be absolute, or start from the current folder or from the repository's root.
    """
    if isinstance(files, str | Path):
        files = [files]
    question = Question(diff=diff, about=about)
    if diff and diff.strip() and not question.edits:
        raise CoupdateError(
            "The diff names no file. Give a unified diff without colours, as `git diff` prints to a pipe."
        )
    if not (files or question.edits or issue or (about or "").strip()):
        raise CoupdateError("Name a file, or give a diff, a description or an issue.")
    with _answering(warehouse) as (answerer, checkout):
        if issue is not None:
            from coupdate.sources.trackers.lookup import find_issue

            found = find_issue(answerer.con, issue)
            about = "\n".join(filter(None, [about, found.title, found.body]))
        question = replace(question, files=checkout.resolve(files), about=about)
        return _current(answerer, checkout, question, top)


def suggest_many(
    questions: Iterable[Question], *, top: int = 10, warehouse: Where = None
) -> Iterator[list[Suggestion]]:
    """An answer for each question, in order. Much quicker than asking one at a time; paths start from the root."""
    with _answering(warehouse) as (answerer, checkout):
        for answer in answerer.answer(map(checkout.as_built, questions), top + Checkout.SPARE):
            yield checkout.still_there(answer)[:top]


def check(
    *, staged: bool = False, base: str | None = None, repo: Path | str | None = None, warehouse: Where = None
) -> list[Suggestion]:
    """The files that the working tree's change, the staged one or the one since `base` probably forgot."""
    from coupdate.ranking.review import prepare_review

    review = prepare_review(repo, warehouse, staged=staged, base=base)
    if review is None:
        return []
    with _answering(review.warehouse, review.repository.root, note_lag=False) as (answerer, checkout):
        return [found for found in _current(answerer, checkout, review.question, 100) if found.warn]


def evaluate(warehouse: Where = None) -> list[dict[str, Any]]:
    """How the model and the plain formulas did on this repository's latest updates, before it learned from them."""
    from coupdate.ranking.evaluation import summary

    return summary(build(warehouse=warehouse))


def sql(query: str, params: database.Params = None, *, warehouse: Where = None) -> "pl.DataFrame":
    """The result of a read-only query."""
    with querying(Warehouse.locate(warehouse), query) as con:
        frame: pl.DataFrame = con.sql(query, params=params).pl()
    return frame


@contextmanager
def _answering(where: Where, home: Path | None = None, *, note_lag: bool = True) -> Iterator[tuple[Answerer, Checkout]]:
    store = Warehouse.locate(where)
    if store.exists():
        with store.read() as con:
            meta = database.get_meta(con)
            if can_answer(meta):
                home = home or store.home(meta)
                checkout = Checkout(con, home, meta.get("head"))
                if note_lag and (lag := checkout.lag()):
                    note(f"{lag} Run `coupdate build` to catch up.")
                yield Answerer(con, load_settings(home).check), checkout
                return
    note("Building the warehouse first. Later questions are answered at once.")
    with _answering(build(warehouse=store), home) as ready:
        yield ready


def _current(answerer: Answerer, checkout: Checkout, question: Question, top: int) -> list[Suggestion]:
    (answer,) = answerer.answer([checkout.as_built(question)], top + Checkout.SPARE)
    return checkout.still_there(answer)[:top]
