"""What a warehouse remembers of its last build."""

from datetime import datetime
from enum import IntEnum
from typing import Literal

import msgspec

from coupdate.warehouse.database import Connection

Engine = Literal["duckdb", "spark"]

# Raise it when Python can no longer read what an earlier release derived. Such tables are then derived again.
LAYOUT = 4


class Stage(IntEnum):
    """How far a build went. Each stage includes those before it."""

    PARTIAL = 1  # the few models that a report reads
    INDEXED = 2  # every model, and the source at the head: enough to answer a question
    DERIVED = 3  # the images too, and the questions about the past that the ranker learns from
    LEARNED = 4


class AnalystProject(msgspec.Struct, frozen=True):
    path: str  # from the warehouse's folder
    registered_in: str  # the identity of that folder at the time


class HeldRepository(msgspec.Struct, frozen=True):
    name: str  # empty if it is the only one
    places: tuple[str, ...]  # where to look for it: absolute, or from the warehouse's folder
    head: str | None  # None before its first commit


class Record(msgspec.Struct, frozen=True, kw_only=True):
    home: str  # the folder that holds coupdate.toml: absolute, or from the warehouse's folder
    repositories: tuple[HeldRepository, ...]  # none if it holds only logs
    stage: Stage
    selected: tuple[str, ...] = ()  # the models that reports asked of a build short of DERIVED
    relations: tuple[str, ...] = ()  # the tables and views that our models and seeds made
    engine: Engine = "duckdb"
    layout: int = LAYOUT
    built_at: datetime
    analyst: AnalystProject | None = None
    # Digests of what went into the views, the whole build, the ranker and the issue types. Empty matches nothing.
    models: str = ""
    inputs: str = ""
    trained_on: str = ""
    classified: str = ""
    settings: str = ""  # a digest of those that shape the tables
    analyst_models: str = ""  # a digest of the analyst's project when a build last ran it

    @property
    def from_git(self) -> bool:
        return bool(self.repositories)

    @property
    def is_joint(self) -> bool:
        """Whether it holds several repositories."""
        return len(self.repositories) > 1

    @property
    def heads(self) -> dict[str, str | None]:
        """By the repository's name."""
        return {held.name: held.head for held in self.repositories}

    @property
    def is_outdated(self) -> bool:
        """Whether another release derived the tables."""
        return self.layout != LAYOUT

    @property
    def can_answer(self) -> bool:
        return self.stage >= Stage.INDEXED and not self.is_outdated


def is_learned(record: Record | None) -> bool:
    return record is not None and record.stage == Stage.LEARNED


def read_record(con: Connection) -> Record | None:
    """None before the first build."""
    meta: dict[str, str] = dict(con.execute("select name, value from raw.meta").fetchall())
    if "record" in meta:
        return msgspec.json.decode(meta["record"], type=Record)
    if "built_at" in meta:
        from coupdate.warehouse.migrations.format_1 import record_of

        return record_of(meta)
    return None


def write_record(con: Connection, record: Record) -> None:
    con.execute("delete from raw.meta where name != 'format'")
    con.execute("insert into raw.meta values ('record', ?)", [msgspec.json.encode(record).decode()])
