"""The issues of a warehouse: classifying them in a build, and reading the results."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from coupdate.digests import code_digest, digest
from coupdate.errors import CoupdateError
from coupdate.progress import note, working
from coupdate.sources.job import Job
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection
from coupdate.warehouse.record import is_learned
from coupdate.warehouse.store import Warehouse

if TYPE_CHECKING:
    import polars as pl

    from coupdate.issues.labels import Seed

_COLUMNS = "issue_key, tracker, issue_id, title, body, type, labels, reporter, created_at"
_ORDER = "order by tracker, length(issue_id), issue_id"
_LEARNED = ("learned.issue_predictions", "learned.issue_sentences")


def refresh(job: Job, last_inputs: str) -> str:
    """Classify the issues again if they, the seed, the settings or coupdate have changed. Gives a digest of those."""
    con = job.con
    count, issues = con.execute(f"select count(*), sum(hash({_COLUMNS})) from stg_issues").fetchall()[0]
    seed = con.execute("select label, type from issue_labels order by all").fetchall()
    inputs = digest(count, issues, seed, job.settings.issues, code_digest())
    if inputs == last_inputs:
        return inputs
    for table in _LEARNED:
        con.execute(f"delete from {table}")
    if count:
        from coupdate.issues.classify import classify

        with working("Classifying issues"):
            found = classify(_labelled(con), job.settings.issues)
        keys = found.predictions["issue_key"].gather(found.sentences["row"])
        for table, frame in zip(_LEARNED, (found.predictions, found.sentences.with_columns(keys)), strict=True):
            database.append(con, table, frame.select(con.table(table).columns))
        note("\n".join(found.notes))
    return inputs


def _seed(con: Connection) -> Seed:
    from coupdate.issues.labels import seed_of

    return seed_of(con.sql("select label, type from issue_labels").pl())


def _labelled(con: Connection, seed: Seed | None = None) -> pl.DataFrame:
    from coupdate.issues.labels import with_labels

    issues = con.sql(f"select {_COLUMNS} from stg_issues {_ORDER}").pl()
    return with_labels(issues, _seed(con) if seed is None else seed)


def has_issues(warehouse: Warehouse) -> bool:
    return is_learned(warehouse.record()) and bool(warehouse.rows("select 1 from issue_predictions limit 1"))


def _require_issues(warehouse: Warehouse) -> None:
    if not has_issues(warehouse):
        raise CoupdateError(
            f"There are no issues in {warehouse.folder}. Name an export as FILE, "
            "or import one with `coupdate build --issues FILE`."
        )


def label_seed(warehouse: Warehouse) -> Seed:
    """The warehouse's seed, which an analyst may have replaced, or without one ours."""
    from coupdate.issues.labels import read_seed

    if not is_learned(warehouse.record()):
        return read_seed()
    with warehouse.read() as con:
        return _seed(con)


def labelled_issues(warehouse: Warehouse, seed: Seed | None = None) -> pl.DataFrame:
    """The warehouse's issues, as `classify` and the study take them."""
    _require_issues(warehouse)
    with warehouse.read() as con:
        return _labelled(con, seed)


def predictions(warehouse: Warehouse) -> pl.DataFrame:
    """The mart `issue_predictions`. `doubts.likely_mislabelled` picks the doubtful ones from it."""
    _require_issues(warehouse)
    return warehouse.frame(f"select * from issue_predictions {_ORDER.replace('issue_id', 'id')}")


def sentences(warehouse: Warehouse, issue_key: str) -> list[dict[str, Any]]:
    """An issue's sentences in order, title first. `leaning` is in log-odds, and positive towards a bug."""
    query = "select position, sentence, leaning from learned.issue_sentences where issue_key = ? order by position"
    return warehouse.rows(query, [issue_key])


def unknown_types(warehouse: Warehouse) -> str | None:
    """A warning, if the model had to guess the bugs of a tracker because the seed knows no type of it as a bug."""
    if not has_issues(warehouse) or not warehouse.rows("select 1 from issue_predictions where label is null limit 1"):
        return None
    from coupdate.issues.labels import unknown_types_note, with_labels

    with warehouse.read() as con:
        return unknown_types_note(with_labels(con.sql("select tracker, type, labels from stg_issues").pl(), _seed(con)))
