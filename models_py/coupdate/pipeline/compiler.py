"""Has dbt compile the models for `compiled.py`. `make compile` runs this, and so does a build after a model changed."""

import json
import re
import tempfile
from collections.abc import Iterator, Mapping
from functools import partial
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import msgspec

from coupdate.bundled import COMPILED
from coupdate.pipeline import analyst, compiled
from coupdate.pipeline.compiled import Compiled, Relation
from coupdate.pipeline.dbt import compiled_nodes
from coupdate.progress import working
from coupdate.saving import save_whole
from coupdate.settings import Settings
from coupdate.warehouse import database, migrations
from coupdate.warehouse.database import Connection, literal
from coupdate.warehouse.draft import Draft

_AGAIN = re.compile(r"/\* again (.*?) \*/")  # what the macro `again` leaves


def compile_project() -> Compiled:
    """Compile against an empty warehouse, and save the result."""
    with tempfile.TemporaryDirectory(prefix="coupdate-") as scratch, working("Compiling the dbt models"):
        draft = Draft(Path(scratch, "draft"), Settings())
        draft.folder.mkdir()
        with draft.connect() as con:
            migrations.create(con)
        nodes = compiled_nodes(draft)
        analyses = {key: nodes.pop(key) for key in sorted(nodes) if nodes[key].resource_type == "analysis"}
        order = TopologicalSorter({key: sorted(_reads(nodes, key)) for key in sorted(nodes)}).static_order()
        with draft.connect() as con:
            found = tuple(_relation(con, nodes, key) for key in order if not nodes[key].is_ephemeral_model)
        draft.close()
    models = {node.name: node for node in nodes.values()}
    scripts = {node.name: _AGAIN.sub(partial(_again, models), node.compiled_code) for node in analyses.values()}
    result = Compiled(analyst.digest(analyst.OURS), found, scripts)
    save_whole(COMPILED, msgspec.json.format(msgspec.json.encode(result), indent=1) + b"\n")
    return result


def _again(models: Mapping[str, Any], mark: re.Match[str]) -> str:
    """A model's SQL, reading stand-ins in place of some tables, sources or ephemeral models."""
    wanted = json.loads(mark[1])
    query: str = models[wanted["model"]].compiled_code
    for name, stand_in in wanted["stand_ins"].items():
        read = rf'"warehouse"\."\w+"\."{name}"|(?:(?<=from )|(?<=join ))__dbt__cte__{name}\b'
        query, uses = re.subn(read, stand_in, query)
        if not uses:
            raise LookupError(f"{wanted['model']} does not read {name}")
    return f"{query}\n"


def _reads(nodes: Mapping[str, Any], key: str) -> Iterator[str]:
    """The relations that a node reads, itself or through the ephemeral models that dbt writes into it."""
    for parent in nodes[key].depends_on_nodes:
        if parent in nodes:
            yield from _reads(nodes, parent) if nodes[parent].is_ephemeral_model else [parent]


def _relation(con: Connection, nodes: Mapping[str, Any], key: str) -> Relation:
    """Each is also made, with no rows: that proves the SQL, and tells which of the described columns exist."""
    node = nodes[key]
    kind = node.config.materialized
    query = _rows_as_query(con, node.name) if kind == "seed" else node.compiled_code.strip()
    made = "view" if kind == "view" else "table"
    con.execute(f"create or replace {made} {node.name} as ({query}\n)")
    comments = [f"comment on {made} {node.name} is {literal(node.description.strip())};"]
    comments += [
        f'comment on column {node.name}."{name}" is {literal(node.columns[name].description.strip())};'
        for name in con.table(node.name).columns
        if name in node.columns and node.columns[name].description
    ]
    reads = tuple(sorted({nodes[parent].name for parent in _reads(nodes, key)}))
    return Relation(node.name, kind, "study" in node.tags, reads, query, "\n".join(comments), "report" in node.tags)


def _rows_as_query(con: Connection, seed: str) -> str:
    """A query that gives the rows and types with which dbt loaded a seed."""
    table = con.table(seed)
    layout = [dict(zip(table.columns, map(str, table.types), strict=True))]
    rows = json.dumps(database.rows(con, f"from {seed}"), ensure_ascii=False)
    return f"select unnest(from_json({literal(rows)}, {literal(json.dumps(layout))}), recursive := true)"


if __name__ == "__main__":
    compiled.relations()
