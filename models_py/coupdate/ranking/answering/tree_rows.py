"""Lands the files that differ from the snapshot in temporary tables, for the analysis `tree_files`."""

from collections.abc import Sequence
from itertools import repeat
from pathlib import Path
from typing import Any

from coupdate.git import Repositories
from coupdate.sources.exclusions import matcher
from coupdate.sources.git.tree_changes import TreeChanges, snapshot_blobs
from coupdate.sources.git.trees import marked_in_checkout
from coupdate.sources.parsing.languages import language_of, module_of
from coupdate.sources.parsing.unbuilt import TABLES, Unread, parse_versions
from coupdate.sources.roles import held_roles
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_TEXT = dict.fromkeys(("path", "former_path", "blob_id", "attribute", "seed_role", "family", "module", "state"), "text")
_CHANGES = {**_TEXT, "module_rank": "int", "blob_key": "int", "is_generated": "bool"}
_KNOWN = """
    select blob_id, language, blob_key, state, is_generated from raw.blobs
    where source is null and state != 'missing' and blob_id in (select unnest(from_json(?, '["varchar"]')))
"""


def land_tree_changes(con: Connection, repositories: Repositories, changes: TreeChanges, cache: Path) -> None:
    patterns = database.column(con, "select value from raw.settings where name = 'history.exclude'")
    is_excluded = matcher(patterns) if patterns else lambda _: False
    present = {path: version for path, version in changes.items() if version and not is_excluded(path)}
    versions = {path: (found.blob_id, language_of(path).name) for path, found in present.items() if found.is_regular}

    known = con.execute(_KNOWN, [database.as_json([blob_id for blob_id, _ in versions.values()])]).fetchall()
    blobs = {(blob_id, language): facts for blob_id, language, *facts in known}
    earlier = snapshot_blobs(con, [found.former_path for found in present.values() if found.former_path])
    unread = {
        version: Unread(present[path].content, earlier.get(present[path].former_path or ""))
        for path, version in versions.items()
        if version not in blobs
    }
    columns: dict[str, dict[str, list[Any]]] = {table: {"blob_key": []} for table in TABLES[1:]}
    first_key = database.scalar(con, "select coalesce(max(blob_key), 0) + 1 from raw.blobs")
    for key, (version, parsed) in enumerate(parse_versions(con, repositories, unread, cache).items(), first_key):
        blobs[version] = [key, *parsed["blobs"]["state"], *parsed["blobs"]["is_generated"]]
        for table, stored in columns.items():
            for name, values in parsed[table].items():
                stored.setdefault(name, []).extend(values)
            stored["blob_key"].extend(repeat(key, len(values)))
    for table, stored in columns.items():
        raw = con.table(f"raw.{table}")
        layout = {name: str(kind) for name, kind in zip(raw.columns, raw.types, strict=True) if name != "source"}
        database.create_temporary(con, f"tree_{table}", layout, [stored.get(name, []) for name in layout])

    marked = {
        one.prefix + path: mark
        for one in repositories
        for path, mark in marked_in_checkout(one, one.own_paths(present)).items()
    }
    roles = held_roles(con)
    rows: list[Sequence[object]] = []
    for path in changes:
        if found := present.get(path):
            blob_key, state, is_generated = blobs[versions[path]] if path in versions else (None, None, None)
            module, rank = module_of(path)
            about = (
                found.former_path,
                found.blob_id,
                marked.get(path),
                roles.of(path),
                language_of(path).family,
                module,
                state,
            )
            rows.append((path, *about, rank, blob_key, is_generated))
        else:
            rows.append((path, *[None] * (len(_CHANGES) - 1)))
    database.create_temporary(con, "tree_changes", _CHANGES, list(zip(*rows, strict=True)))
