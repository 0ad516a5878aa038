"""DuckDB connections and the few statements that every writer needs."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
import msgspec

if TYPE_CHECKING:
    import polars as pl

Connection = duckdb.DuckDBPyConnection
Params = Sequence[object] | Mapping[str, object] | None

_ROWS_AS_JSON = 20_000
_SESSION = "set enable_progress_bar = false; set timezone = 'UTC'"
_ROWS_WORTH_POLARS = 50_000
_OLDEST_CLIENT = "v1.4.0"  # of DuckDB, that can read a warehouse


def connect(
    file: Path | None = None,
    *,
    read_only: bool = False,
    is_copy: bool = False,
    config: Mapping[str, str] | None = None,
) -> Connection:
    """Attach the file to a database of its own: `duckdb.connect(file)` would go on sharing a file that was replaced.

    Without a file, the database is in memory. A crash discards a copy, so that keeps no log from which to recover.
    """
    options: dict[str, Any] = {"autoinstall_known_extensions": False, "python_enable_replacements": False}
    con = duckdb.connect(config={**options, **(config or {})})
    try:
        if file:
            attach(con, file, "warehouse", read_only=read_only, is_copy=is_copy)
            con.execute("use warehouse")
        con.execute(_SESSION)
    except BaseException:
        con.close()
        raise
    return con


def attach(con: Connection, file: Path, name: str, *, read_only: bool, is_copy: bool = False) -> None:
    options = ", read_only" * read_only + ", recovery_mode no_wal_writes" * is_copy
    options += "" if file.exists() else f", storage_version '{_OLDEST_CLIENT}'"
    con.execute(f"attach {literal(str(file))} as {name} (type duckdb{options})")


def beside(con: Connection) -> Connection:
    """Another connection to the same open warehouse, with temporary tables of its own, which a thread may use."""
    other = con.cursor()
    other.execute(f"use warehouse; {_SESSION}")
    return other


def literal(text: str) -> str:
    """Text for the few statements that take no parameter."""
    return "'" + text.replace("'", "''") + "'"


def rows(con: Connection, sql: str, params: Params = None) -> list[dict[str, Any]]:
    result = con.execute(sql, params)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def scalar(con: Connection, sql: str, params: Params = None) -> Any:
    """The first value of the first row, or None."""
    return next(iter(column(con, sql, params)), None)


def column(con: Connection, sql: str, params: Params = None) -> list[Any]:
    return [row[0] for row in con.execute(sql, params).fetchall()]


def append(con: Connection, table: str, frame: "pl.DataFrame") -> None:
    """Insert a frame by column name."""
    if frame.is_empty():
        return
    con.register("appended", frame.to_arrow())
    try:
        con.execute(f"insert into {table} by name select * from appended")
    finally:
        con.unregister("appended")


def append_plain_rows(con: Connection, table: str, columns: Sequence[str], values: Iterable[Sequence[object]]) -> None:
    """Stream rows of text, numbers, truth values and times. As JSON they need no Polars, which loads slowly."""
    cells = ", ".join(f"cells[{number}]" for number in range(1, len(columns) + 1))
    rows_given = """select unnest(from_json(?, '[["varchar"]]')) as cells"""
    remaining = iter(values)
    while batch := list(islice(remaining, _ROWS_AS_JSON)):
        con.execute(f"insert into {table} ({', '.join(columns)}) select {cells} from ({rows_given})", [as_json(batch)])


def as_json(value: object) -> str:
    """JSON is the quickest way into DuckDB that needs no data frame library."""
    return msgspec.json.encode(value).decode()


def create_temporary(
    con: Connection, table: str, layout: Mapping[str, str], columns: Sequence[Sequence[object]]
) -> None:
    """A temporary table with these names and types, from a list of values for each column, or from no lists."""
    given = [as_json(values) for values in columns or [()] * len(layout)]
    con.execute(f"create or replace temp table {table} as {_from_json(layout)}", given)


def append_columns(con: Connection, table: str, columns: Mapping[str, Sequence[object]]) -> None:
    """Insert columns of equal length. Polars is the quicker way in, but only many rows pay for loading it."""
    if len(next(iter(columns.values()))) > _ROWS_WORTH_POLARS or "polars" in sys.modules:
        import polars as pl

        append(con, table, pl.DataFrame(columns))
        return
    held = con.table(table)
    kinds = dict(zip(held.columns, map(str, held.types), strict=True))
    selected = _from_json({name: kinds[name] for name in columns})
    con.execute(f"insert into {table} by name {selected}", [*map(as_json, columns.values())])


def _from_json(layout: Mapping[str, str]) -> str:
    return "select " + ", ".join(f"unnest(from_json(?, '[\"{kind}\"]')) as {name}" for name, kind in layout.items())
