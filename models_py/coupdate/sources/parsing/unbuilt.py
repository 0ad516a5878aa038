"""Parses the versions of files that no build has read, when a question needs them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from coupdate.git import Repositories
from coupdate.saving import save_whole
from coupdate.sources.parsing.blobs import COLUMNS, MAX_BYTES, Blob, Rows, read_blobs
from coupdate.sources.parsing.landing import Version, reader_of
from coupdate.sources.parsing.languages import LANGUAGES
from coupdate.sources.parsing.source import edited_symbols
from coupdate.sources.parsing.workers import read_batches
from coupdate.sources.text import file_text
from coupdate.warehouse.database import Connection, as_json

# For each raw table, its columns. `blob_key` is left out, since each reader numbers the blobs in its own way.
Parsed = dict[str, dict[str, list[Any]]]

TABLES = ("blobs", "blob_terms", "blob_lines", "blob_symbols", "blob_packages", "blob_includes")
_MOST_KEPT = 20_000
_WORTH_COMPARING = 10_000  # bytes; a smaller file is parsed whole just as quickly


class Unread(NamedTuple):
    content: bytes | None  # None if git has it
    earlier_blob_id: str | None  # of the same file in the warehouse


def parse_versions(
    con: Connection, repositories: Repositories, versions: Mapping[Version, Unread], folder: Path
) -> dict[Version, Parsed]:
    """The rows of each version. Those that git has are kept in `folder` for next time."""
    found: dict[Version, Parsed] = {}
    for version in versions:
        with suppress(OSError, msgspec.DecodeError):
            found[version] = msgspec.msgpack.decode(_file(folder, version).read_bytes(), type=Parsed)
    if not (missing := {version: unread for version, unread in versions.items() if version not in found}):
        return found

    committed = [version[0] for version, unread in missing.items() if unread.content is None]
    sizes = repositories.sizes(committed) if committed else {}
    contents = dict(repositories.blobs(committed, MAX_BYTES)) if committed else {}
    blobs = {
        version: Blob(0, version[1], sizes.get(version[0]), contents[version[0]])
        if content is None
        else Blob(0, version[1], len(content), content)
        for version, (content, _) in missing.items()
    }
    earlier = {version: unread.earlier_blob_id for version, unread in missing.items()}
    fresh = dict(_from_earlier(con, repositories, blobs, earlier))
    whole = {version: blob for version, blob in blobs.items() if version not in fresh}
    total = sum(len(blob.content or b"") for blob in whole.values())
    fresh |= zip(whole, map(_parsed, read_batches(([blob] for blob in whole.values()), total)), strict=True)
    _keep(folder, {version: parsed for version, parsed in fresh.items() if version[0] in sizes})
    return found | fresh


def _from_earlier(
    con: Connection, repositories: Repositories, blobs: Mapping[Version, Blob], earlier: Mapping[Version, str | None]
) -> Iterator[tuple[Version, Parsed]]:
    """An edit leaves most of a long file as it was, and the warehouse already knows that part's symbols."""
    wanted = {
        version: (blob_id, reader_of(blob.language))
        for version, blob in blobs.items()
        if (blob_id := earlier[version]) and LANGUAGES[blob.language].piece_end
        if len(blob.content or b"") > _WORTH_COMPARING
    }
    if not wanted:
        return
    blob_ids = sorted({blob_id for blob_id, _ in wanted.values()})
    symbols, includes = (_held(con, table, blob_ids) for table in ("blob_symbols", "blob_includes"))
    contents = dict(repositories.blobs(blob_ids, MAX_BYTES))
    for version, before in wanted.items():
        blob = blobs[version]
        old_text, new_text = (file_text(content or b"") for content in (contents[before[0]], blob.content))
        if before not in symbols or not (old_text and new_text):
            continue
        *names, counts = symbols[before]
        old = dict(zip(zip(*names, strict=True), counts, strict=True))
        if new := edited_symbols(old, old_text, new_text, LANGUAGES[blob.language]):
            rows = read_blobs([blob], parse=False)
            if rows.tables["blobs"]["state"] == ["text"]:
                rows.tables["blobs"]["state"] = ["parsed"]
                rows.add("blob_symbols", 0, *zip(*new, strict=True), new.values())
                rows.add("blob_includes", 0, *includes.get(before, ()))
                yield version, _parsed(rows)


def _held(con: Connection, table: str, blob_ids: list[str]) -> dict[tuple[str, str], list[list[Any]]]:
    """A table's columns for each of the blobs, by its id and reader."""
    query = f"""
        select blob_id, reader, {", ".join(f"list(held.{name})" for name in COLUMNS[table])}
        from raw.{table} as held join raw.blobs using (blob_key)
        where blob_id in (select unnest(from_json(?, '["varchar"]'))) group by blob_id, reader
    """
    found = con.execute(query, [as_json(blob_ids)]).fetchall()
    return {(blob_id, reader): columns for blob_id, reader, *columns in found}


def _parsed(rows: Rows) -> Parsed:
    return {table: {name: rows.tables[table].get(name, []) for name in COLUMNS[table]} for table in TABLES}


def _file(folder: Path, version: Version) -> Path:
    return folder / f"{version[0]}-{reader_of(version[1])}"


def _keep(folder: Path, parsed: Mapping[Version, Parsed]) -> None:
    """Only a saving of time, so a folder that is read-only, or that a build is emptying, is no error."""
    with suppress(OSError):
        folder.mkdir(exist_ok=True)
        if len(kept := list(folder.iterdir())) > _MOST_KEPT:
            for file in kept:
                file.unlink()
        for version, rows in parsed.items():
            save_whole(_file(folder, version), msgspec.msgpack.encode(rows))
