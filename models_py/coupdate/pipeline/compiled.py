"""dbt's models as the SQL that dbt compiled for this release, and how a build runs it without dbt.

Settings are data, so that SQL never varies. `compiler.py` makes it again whenever the dbt project has changed.
"""

from collections.abc import Collection, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Literal

import msgspec

from coupdate.bundled import COMPILED
from coupdate.pipeline import analyst
from coupdate.progress import track
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_AT_ONCE = 3
_FEW_CHANGES = 300_000


class Relation(msgspec.Struct, frozen=True):
    """A seed, or a model that is not ephemeral."""

    name: str
    kind: Literal["table", "view", "seed"]
    is_for_study: bool  # only an experiment needs it
    reads: tuple[str, ...]  # other relations
    query: str
    comments: str  # statements that attach dbt's descriptions
    is_for_reports: bool = False  # a first question does not wait for it


class Compiled(msgspec.Struct, frozen=True):
    digest: str  # of the dbt project
    relations: tuple[Relation, ...]  # each after those that it reads
    scripts: dict[str, str] = {}  # dbt's analyses, which answering runs


@cache
def relations() -> dict[str, Relation]:
    compiled = msgspec.json.decode(COMPILED.read_bytes(), type=Compiled) if COMPILED.exists() else None
    if compiled is None or compiled.digest != analyst.digest(analyst.OURS):
        from coupdate.pipeline.compiler import compile_project

        compiled = compile_project()
    return {relation.name: relation for relation in compiled.relations}


def with_ancestors(names: Iterable[str]) -> set[str]:
    found = set(names)
    for relation in reversed(relations().values()):
        if relation.name in found:
            found.update(relation.reads)
    return found


def named(*kinds: str, for_study: bool = False) -> set[str]:
    """The relations of these kinds that a whole build makes, or those that an experiment adds."""
    return {each.name for each in relations().values() if each.kind in kinds and each.is_for_study == for_study}


def create(con: Connection, names: Collection[str]) -> None:
    """Make these relations, in place of any table or view of the same name."""
    drop(con, names)
    # Planning takes most of a small model's time, and uses one core. Large models use all cores, and much memory.
    is_small = database.scalar(con, "select count(*) from raw.changes") < _FEW_CHANGES
    made: dict[str, Future[None]] = {}

    def make(relation: Relation, earlier: list[Future[None]]) -> None:
        for read in earlier:
            read.result()
        kind = "view" if relation.kind == "view" else "table"
        with database.beside(con) as own:
            own.execute(f"create {kind} warehouse.main.{relation.name} as ({relation.query}\n); {relation.comments}")

    threads = ThreadPoolExecutor(_AT_ONCE if is_small else 1)
    try:
        for relation in relations().values():
            if relation.name in names:
                earlier = [made[name] for name in with_ancestors(relation.reads) if name in made]
                made[relation.name] = threads.submit(make, relation, earlier)
        for future in track(made.values(), "Deriving tables"):
            future.result()
    finally:
        threads.shutdown(cancel_futures=True)


def drop(con: Connection, names: Collection[str]) -> None:
    for name, kind in held(con).items():
        if name in names:
            con.execute(f"drop {kind} warehouse.main.{name}")


def held(con: Connection) -> dict[str, str]:
    """Whether each relation beside the marts is a table or a view."""
    here = "where database_name = 'warehouse' and schema_name = 'main'"
    listing = f"select table_name, 'table' from duckdb_tables() {here} union all "
    return dict(con.execute(f"{listing} select view_name, 'view' from duckdb_views() {here}").fetchall())
