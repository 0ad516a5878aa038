"""Reads commits' diffs into rows. Worker processes import nothing heavier than this."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from coupdate.git import process
from coupdate.git.repository import Repository
from coupdate.sources import diffs
from coupdate.sources.text import decode

# No driver or filter of the repository's runs, and a file of over a megabyte counts as binary.
PATCH_SETTINGS = ("-c", "core.bigFileThreshold=1m", "-c", "core.deltaBaseCacheLimit=32m")
PATCH_OPTIONS = ("-p", "-M", "-U3", "--no-color", "--no-ext-diff", "--no-textconv", "--submodule=short")

_COMMIT = re.compile(r"^([0-9a-f]{40}|[0-9a-f]{64})\n", re.MULTILINE)


def read_patches(
    repository: Repository, blob_ids: Mapping[str, Sequence[str | None]], context: int = 3
) -> Iterator[tuple[str, str]]:
    """Each commit's id and diff. It is given with the blobs that it changed, and left out if one is missing.

    A space and another commit's id may follow its own, to stand for its parent.
    """
    present = repository.sizes({blob_id for blobs in blob_ids.values() for blob_id in blobs if blob_id})
    readable = [
        commit_id for commit_id, blobs in blob_ids.items() if all(map(present.__contains__, filter(None, blobs)))
    ]
    command = (*PATCH_SETTINGS, "diff-tree", "--stdin", "-r", "--root", *PATCH_OPTIONS, f"-U{context}")
    parts = _COMMIT.split(decode(process.run(repository.root, *command, lines=readable)))
    return zip(parts[1::2], parts[2::2], strict=True)


def read_rows(
    repository: Repository, places: Mapping[tuple[str, str], str], blob_ids: Mapping[str, Sequence[str | None]]
) -> dict[str, dict[str, Sequence[object]]]:
    """Each raw table's columns. `places` gives the path of a file that a merged repository had elsewhere."""
    patches = dict(read_patches(repository, blob_ids))
    edits = [
        (commit_id, replace(edit, path=places.get((commit_id, path := repository.prefix + edit.path), path)))
        for commit_id, patch in patches.items()
        for edit in diffs.read_diff(patch.split("\n"))
    ]
    tables: dict[str, tuple[Sequence[str], Sequence[tuple[object, ...]]]] = {
        "diffs": (("source",), [(commit_id, repository.source) for commit_id in patches]),
        "diff_files": (diffs.FILE_COLUMNS, [(commit_id, *edit.file_row()) for commit_id, edit in edits]),
        "diff_terms": (
            diffs.TERM_COLUMNS,
            [(at, *row) for at, edit in edits for row in edit.term_rows()],
        ),
        "diff_lines": (
            diffs.LINE_COLUMNS,
            [(at, *row) for at, edit in edits for row in edit.line_rows()],
        ),
    }
    return {
        table: dict(zip(("update_id", *names), zip(*rows, strict=True), strict=True))
        for table, (names, rows) in tables.items()
        if rows
    }
