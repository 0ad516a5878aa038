"""A query from a caller who must not be hurt by it, such as an agent.

It runs in a process of its own, because DuckDB neither counts the memory of one huge value nor stops while making it.
"""

import math
import os
import subprocess
import sys
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb
import msgspec

from coupdate.children import start_module
from coupdate.errors import CoupdateError
from coupdate.rows import cell_text
from coupdate.warehouse.line_counts import WHOLE_PLANS, reads_uncounted
from coupdate.warehouse.query import column_names, querying
from coupdate.warehouse.store import Warehouse

MAX_COLUMNS = 100
MAX_CELL = 300  # characters
MAX_CHARACTERS = 20_000  # of all cells
MAX_BYTES = 1 << 30
_ENGINE = {"memory_limit": f"{MAX_BYTES // 2}B", "max_temp_directory_size": "0B", "threads": "2"}
_TOO_BIG = f"The query needs over {MAX_BYTES >> 30} GiB of memory. Ask for less."


class _Asked(msgspec.Struct):
    query: str
    rows: int
    seconds: float


class Result(msgspec.Struct):
    columns: list[str] = []
    rows: list[list[Any]] = []
    notes: list[str] = []  # what was left out
    error: str | None = None


def run_bounded(warehouse: Warehouse, query: str, rows: int, seconds: float) -> Result:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with start_module(__name__, [str(warehouse.folder)], warehouse.home(), os.environ, **pipes) as child:
        try:
            output, complaint = child.communicate(msgspec.json.encode(_Asked(query, rows, seconds)), seconds)
        except subprocess.TimeoutExpired:
            raise CoupdateError(f"The query was stopped after {seconds:g} seconds. Ask for less.") from None
        finally:
            child.kill()
    if child.returncode:
        cause = complaint.decode(errors="replace").strip().rpartition("\n")[2][:MAX_CELL]
        raise CoupdateError(f"The query's process died, perhaps for lack of memory. {cause}".strip())
    result = msgspec.json.decode(output, type=Result)
    if result.error:
        raise CoupdateError(result.error)
    return result


def _run(warehouse: Warehouse, asked: _Asked) -> Result:
    with querying(warehouse, asked.query, _ENGINE | WHOLE_PLANS) as con:
        _limit_this_process(asked.seconds)  # only now, since DuckDB starts with a thread and its stack for every core
        if [statement.type for statement in con.extract_statements(asked.query)] != [duckdb.StatementType.SELECT]:
            raise CoupdateError("Give one `select` or `describe` statement. Nothing can be changed.")
        try:
            if reads_uncounted(con, asked.query):  # counting them can take longer than this query may
                raise CoupdateError("The lines of `changes` are not counted yet. Run `coupdate build --count-lines`.")
            cursor = con.execute(asked.query)
            columns = column_names(cursor)
            if len(columns) > MAX_COLUMNS:
                raise CoupdateError(f"The query gives over {MAX_COLUMNS} columns. Name those that you need.")
            return _shortened(columns, cursor.fetchmany(asked.rows + 1), asked.rows)
        except (duckdb.OutOfMemoryException, MemoryError):
            raise CoupdateError(_TOO_BIG) from None


def _shortened(columns: list[str], found: list[tuple[Any, ...]], most: int) -> Result:
    result, room, is_cut = Result(columns), MAX_CHARACTERS, False
    for number, name in enumerate(columns, 1):
        if len(name) > MAX_CELL:  # an expression without an alias
            columns[number - 1] = f"column_{number}"
    for row in found[:most]:
        texts = [cell_text(value) for value in row]
        room -= sum(min(len(text), MAX_CELL) + 1 for text in texts)
        if room < 0 and result.rows:
            break
        is_cut |= any(len(text) > MAX_CELL for text in texts)
        result.rows.append([_cell(value, text) for value, text in zip(row, texts, strict=True)])
    if len(result.rows) < len(found):
        result.notes.append(f"These are only the first {len(result.rows)} rows.")
    if is_cut:
        result.notes.append(f"Cells are cut after {MAX_CELL} characters.")
    return result


def _cell(value: object, text: str) -> object:
    """Numbers, truth values and nulls stay as they are, and all else becomes text."""
    if len(text) > MAX_CELL:
        return f"{text[:MAX_CELL]}…"
    return value if value is None or isinstance(value, int | float | Decimal) else text


def _limit_this_process(seconds: float) -> None:
    """Linux enforces all three. The limit on processor time ends a query whose caller has died."""
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_DATA: MAX_BYTES, resource.RLIMIT_CPU: math.ceil(4 * seconds), resource.RLIMIT_CORE: 0}
        for kind, most in limits.items():
            with suppress(ValueError, OSError):  # the user's own limit is lower
                resource.setrlimit(kind, (most, most))


def _main(folder: Path) -> None:
    asked = msgspec.json.decode(sys.stdin.buffer.read(), type=_Asked)
    try:
        result = _run(Warehouse(folder), asked)
    except CoupdateError as error:
        result = Result(error=str(error)[: 4 * MAX_CELL])
    sys.stdout.buffer.write(msgspec.json.Encoder(decimal_format="number").encode(result))


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
