"""Lands the blobs of the snapshots, each read once for each language that it appears in."""

from collections.abc import Iterator
from functools import cache
from hashlib import sha256

from coupdate.progress import note, track
from coupdate.sources.git import Repository
from coupdate.sources.parsing import syntax, tables
from coupdate.sources.parsing.blobs import MAX_BYTES, Blob
from coupdate.sources.parsing.languages import LANGUAGES, language_of, module_of
from coupdate.sources.parsing.workers import read_batches
from coupdate.warehouse.database import Connection, append, append_rows
from coupdate.warehouse.job import Job

# Raise this when a change to the code would land other rows for the same blob.
READER_VERSION = 1
BATCH_BYTES = 1_000_000
BATCH_BLOBS = 2000

Version = tuple[str, str]  # blob id and language


def land(job: Job) -> None:
    con = job.con
    # Symbolic links and submodules have other modes.
    files = con.execute("""
        select distinct path, blob_id from raw.trees
        where mode like '100%' and commit_id in (select commit_id from raw.snapshots)
        order by all
    """).fetchall()
    known = con.execute(
        """
        select blob_id, language, blob_key, reader from raw.blobs
        where source is null and (state != 'missing' or ?)
    """,
        [job.repository is None],
    ).fetchall()
    keys = {
        (blob_id, language): key
        for blob_id, language, key, reader in known
        if job.repository is None or reader == _reader(language)
    }
    languages = {path: language_of(path) for path, _ in files}
    versions = dict.fromkeys((blob_id, languages[path].name) for path, blob_id in files)
    unread = [version for version in versions if version not in keys]
    new = {version: key for key, version in enumerate(unread, tables.next_key(con))}
    keys |= new

    paths = {(path, blob_id, keys[blob_id, languages[path].name]) for path, blob_id in files}
    if paths != set(con.execute("select path, blob_id, blob_key from raw.blob_paths where source is null").fetchall()):
        con.execute("delete from raw.blob_paths where source is null")
        append_rows(
            con,
            "raw.blob_paths",
            ("path", "blob_id", "blob_key", "family", "module", "module_rank"),
            ((path, *blob, languages[path].family, *module_of(path)) for path, *blob in sorted(paths)),
        )
    tables.prune(con)
    if new and job.repository:
        _read(con, job.repository, new)


@cache
def _reader(name: str) -> str:
    """Changes when a language would be read differently, as when its grammar is installed."""
    language = LANGUAGES.get(name)
    if language is None:
        return ""
    recipe = READER_VERSION, language, syntax.can_parse(language), syntax.query_text(language)
    return sha256(repr(recipe).encode()).hexdigest()[:12]


def _read(con: Connection, repository: Repository, new: dict[Version, int]) -> None:
    import polars as pl

    sizes = repository.sizes({blob_id for blob_id, _ in new})
    total = sum(size for blob_id, _ in new if (size := sizes.get(blob_id, 0)) <= MAX_BYTES)
    identity = pl.DataFrame(
        [(key, blob_id, language, _reader(language)) for (blob_id, language), key in new.items()],
        schema=("blob_key", "blob_id", "language", "reader"),
        orient="row",
    )
    # Outside a transaction, DuckDB would write each batch to its log as well.
    con.begin()
    for rows in read_batches(_batches(repository, new, sizes), total):
        for table, columns in rows.tables.items():
            frame = pl.DataFrame(columns)
            append(con, f"raw.{table}", frame.join(identity, "blob_key") if table == "blobs" else frame)
    con.commit()
    if not syntax.can_parse(LANGUAGES["pascal"]) and any(language == "pascal" for _, language in new):
        note("Pascal files were read as plain text. To parse them, install coupdate[pascal].")


def _batches(repository: Repository, new: dict[Version, int], sizes: dict[str, int]) -> Iterator[list[Blob]]:
    batch: list[Blob] = []
    size = 0
    contents = track(repository.blobs([blob_id for blob_id, _ in new], MAX_BYTES), "Parsing files", len(new))
    for (_, content), ((blob_id, language), key) in zip(contents, new.items(), strict=True):
        batch.append(Blob(key, language, sizes.get(blob_id), content))
        size += len(content or b"")
        if size >= BATCH_BYTES or len(batch) >= BATCH_BLOBS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
