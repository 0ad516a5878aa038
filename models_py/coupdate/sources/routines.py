"""Lands which routines each change added, edited and deleted.

That takes parsing both versions of the file, so it waits for a report to ask. The result is kept by the two blobs.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from coupdate.git import Repositories
from coupdate.parallel import in_workers, usable_workers
from coupdate.progress import track
from coupdate.sources.parsing import syntax
from coupdate.sources.parsing.landing import reader_of
from coupdate.sources.parsing.languages import language_of
from coupdate.sources.parsing.workers import BYTES_PER_WORKER
from coupdate.sources.routine_edits import COLUMNS, MAX_BYTES, Comparison, read_edits
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_VERSION = 3  # raise it when a change to `routine_edits.py` would land other rows
_BATCH_BYTES = 6_000_000
_VERSIONS = """
    select path, old_blob_id, blob_id, reader
    from py_routine_versions left join raw.routine_reads using (old_blob_id, blob_id)
    qualify row_number() over (partition by old_blob_id, blob_id order by file_id, commit_seq) = 1
    order by file_id, commit_seq
"""


def unread(con: Connection) -> list[Comparison]:
    """What the connection's report needs and the warehouse lacks, or has from another parser. In order by file."""
    versions = con.execute(_VERSIONS).fetchall()
    readers = {path: _reader(path) for path in {path for path, *_ in versions}}
    return [Comparison(path, old, new) for path, old, new, reader in versions if reader != readers[path]]


def readable(repositories: Repositories, comparisons: Sequence[Comparison]) -> dict[Comparison, int]:
    """Those whose blobs are there, or need no parsing, with the bytes to parse."""
    parsed = {each for each in comparisons if _reader(each.path)}
    sizes = {"": 0} | repositories.sizes({blob_id for _, *blob_ids in parsed for blob_id in blob_ids if blob_id})
    return {
        each: min(sizes[each.blob_id or each.old_blob_id], MAX_BYTES) if each in parsed else 0
        for each in comparisons
        if each not in parsed or (each.old_blob_id in sizes and each.blob_id in sizes)
    }


def land_routines(con: Connection, repositories: Repositories, sizes: dict[Comparison, int]) -> None:
    """`sizes` is what `readable` gave."""
    con.execute("create or replace temp table compared as from raw.routine_reads limit 0")
    reads = ((old, new, _reader(path)) for path, old, new in sizes)
    database.append_plain_rows(con, "compared", ("old_blob_id", "blob_id", "reader"), reads)
    for table in ("raw.routine_reads", "raw.routine_edits"):
        con.execute(f"delete from {table} where (old_blob_id, blob_id) in (select old_blob_id, blob_id from compared)")
    con.execute("insert into raw.routine_reads from compared")
    batches, read = list(_batches(sizes)), partial(read_edits, repositories)
    results = in_workers(read, batches, usable_workers(sum(sizes.values()) // BYTES_PER_WORKER), partial(map, read))
    for rows in track(results, "Reading the routines of past versions", len(batches)):
        database.append_plain_rows(con, "raw.routine_edits", COLUMNS, rows)


def _reader(path: str) -> str:
    """Empty for a language that is not parsed."""
    language = language_of(path)
    return f"{_VERSION}.{reader_of(language.name)}" if syntax.can_parse(language) else ""


def _batches(sizes: dict[Comparison, int]) -> Iterator[list[Comparison]]:
    batch: list[Comparison] = []
    size = 0
    for comparison in filter(lambda each: _reader(each.path), sizes):
        batch.append(comparison)
        size += sizes[comparison]
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
