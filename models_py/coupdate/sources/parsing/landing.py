"""Lands the blobs of the snapshots, each read once for each language that it appears in."""

from collections.abc import Iterator
from functools import cache
from hashlib import sha256

from coupdate.git import Repositories
from coupdate.progress import track
from coupdate.sources.job import Job
from coupdate.sources.parsing import syntax, tables
from coupdate.sources.parsing.blobs import MAX_BYTES, Blob
from coupdate.sources.parsing.coverage import lacks_grammar, note_unparsed
from coupdate.sources.parsing.languages import DIALECTS, LANGUAGES, TEXT, import_rules, language_of, module_of
from coupdate.sources.parsing.workers import read_batches
from coupdate.warehouse.database import Connection, append_columns, append_plain_rows, as_json

# Raise this when a change to the code would land other rows for the same blob.
READER_VERSION = 6
# A large batch keeps the versions of a file with one worker, which parses their common parts once.
BATCHES, MIN_BATCH_BYTES, MAX_BATCH_BYTES = 16, 1_000_000, 4_000_000
BATCH_BLOBS = 2000

Version = tuple[str, str]  # blob id and language

# Symbolic links and submodules have other modes.
_FILES = """
    select path, blob_id, bool_or(commit_id in (select commit_id from raw.snapshots))
    from raw.trees where mode like '100%' group by all order by all
"""
_BLOBS = "select blob_id, language, blob_key, reader, state from raw.blobs where source is null"


def land(job: Job) -> None:
    """Read the blobs of the snapshots that have not been read yet, and forget the unused ones."""
    con = job.con
    files = con.execute(_FILES).fetchall()
    languages = {path: language_of(path).name for path, _, _ in files}
    keys = {
        (blob_id, language): key
        for blob_id, language, key, reader, state in con.execute(_BLOBS).fetchall()
        if not job.repositories or (reader == reader_of(language) and state != "missing")
    }
    wanted = dict.fromkeys((blob_id, languages[path]) for path, blob_id, in_snapshot in files if in_snapshot)
    unread = [version for version in wanted if version not in keys] if job.repositories else []
    new = {version: key for key, version in enumerate(unread, tables.next_key(con))}
    keys |= new
    if not job.repositories:  # an earlier release may have read it as text, and it cannot be read again
        keys = {version: key for version in wanted if (key := keys.get((version[0], TEXT)))} | keys
    land_import_rules(con)

    _land_paths(con, {(path, blob, key) for path, blob, _ in files if (key := keys.get((blob, languages[path])))})
    tables.prune(con)
    if new and job.repositories:
        _read(con, job.repositories, new)
    if job.repositories and any(map(lacks_grammar, {*languages.values()})):
        note_unparsed(con)


def land_import_rules(con: Connection) -> None:
    con.execute("delete from raw.import_rules")
    append_plain_rows(con, "raw.import_rules", ("family", "trait", "value"), sorted({*import_rules()}))


def _land_paths(con: Connection, paths: set[tuple[str, str, int]]) -> None:
    query = "select path, blob_id, blob_key, rowid from raw.blob_paths where source is null"
    held = {(path, blob_id, key): row for path, blob_id, key, row in con.execute(query).fetchall()}
    if gone := [row for version, row in held.items() if version not in paths]:
        con.execute(
            """delete from raw.blob_paths where rowid in (select unnest(from_json(?, '["bigint"]')))""", [as_json(gone)]
        )
    rows = ((path, *blob, language_of(path).family, *module_of(path)) for path, *blob in sorted(paths - held.keys()))
    append_plain_rows(con, "raw.blob_paths", ("path", "blob_id", "blob_key", "family", "module", "module_rank"), rows)


@cache
def reader_of(name: str) -> str:
    """Changes when a language would be read differently, as when its grammar is installed."""
    language = LANGUAGES.get(name)
    if language is None:
        return ""
    readers = [language, *DIALECTS.get(name, ())]
    recipe = READER_VERSION, [(one, syntax.can_parse(one), syntax.query_text(one)) for one in readers]
    return sha256(repr(recipe).encode()).hexdigest()[:12]


def _read(con: Connection, repositories: Repositories, new: dict[Version, int]) -> None:
    sizes = repositories.sizes({blob_id for blob_id, _ in new})
    total = sum(size for blob_id, _ in new if (size := sizes.get(blob_id, 0)) <= MAX_BYTES)
    versions = {key: version for version, key in new.items()}
    batch_bytes = min(max(total // BATCHES, MIN_BATCH_BYTES), MAX_BATCH_BYTES)
    for rows in read_batches(_batches(repositories, new, sizes, batch_bytes), total):
        for table, columns in rows.tables.items():
            if table == "blobs":
                blob_ids, languages = zip(*map(versions.__getitem__, columns["blob_key"]), strict=True)
                columns |= {"blob_id": [*blob_ids], "language": [*languages], "reader": [*map(reader_of, languages)]}
            append_columns(con, f"raw.{table}", columns)


def _batches(
    repositories: Repositories, new: dict[Version, int], sizes: dict[str, int], batch_bytes: int
) -> Iterator[list[Blob]]:
    batch: list[Blob] = []
    size = 0
    contents = track(repositories.blobs([blob_id for blob_id, _ in new], MAX_BYTES), "Parsing files", len(new))
    for (_, content), ((blob_id, language), key) in zip(contents, new.items(), strict=True):
        batch.append(Blob(key, language, sizes.get(blob_id), content))
        size += len(content or b"")
        if size >= batch_bytes or len(batch) >= BATCH_BLOBS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
