"""Has the study's dbt views make each data set, and keeps it as a Parquet file beside the warehouse.

Millions of pairs inside the warehouse would slow down every build, which copies it.
"""

import shutil
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from coupdate.digests import code_digest, digest
from coupdate.errors import CoupdateError
from coupdate.progress import track
from coupdate.study.builder import Builder
from coupdate.study.protocols import Request
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

FOLDER = "warehouse.study"

_STATE = """
    select
        (select bit_xor(hash(commit_seq, update_id, landed_at)) from py_commits),
        (select bit_xor(hash(update_seq, file_id, path, group_size)) from py_changes),
        (select bit_xor(hash(update_seq, issue_key)) from py_update_issues),
        (select bit_xor(hash(name, digest)) from raw.imports),
        (select bit_xor(hash(name, value)) from raw.settings
         where name similar to '(history|imports)\\..*|study\\.(idle_minutes|visit_size_limit)')
"""


class Export(NamedTuple):
    model: str
    request: Request


def short_digest(*parts: object) -> str:
    """Short enough for two of them in a path on Windows."""
    return digest(*parts)[:20]


def state_of(builder: Builder) -> str:
    """Changes with anything that could change a data set: the history, imports, settings, word lists and code."""
    return short_digest(builder.warehouse.rows(_STATE), builder.models_digest(), code_digest())


class Exports:
    """The data sets of one state of a warehouse."""

    def __init__(self, builder: Builder) -> None:
        self.builder, self.warehouse = builder, builder.warehouse
        self.state = state_of(builder)
        self.folder = self.warehouse.folder / FOLDER / self.state

    def file(self, export: Export) -> Path:
        return self.folder / f"{export.model}-{short_digest(export.request)}.parquet"

    def make(self, exports: Iterable[Export], max_pairs: int) -> None:
        """Write those that are missing, and drop the files of the warehouse's earlier states."""
        missing = [export for export in dict.fromkeys(exports) if not self.file(export).exists()]
        with self.warehouse.write() as draft:
            if state_of(self.builder) != self.state:
                raise CoupdateError("A build changed the warehouse during the experiment. Run it again.")
            self.folder.mkdir(parents=True, exist_ok=True)
            for stale in set(self.folder.parent.iterdir()) - {self.folder}:
                shutil.rmtree(stale, ignore_errors=True)
            with self.builder.study_models(draft) as rows, draft.connect() as con:
                # DuckDB takes the millions of pairs for a few, and would hash them in place of the files.
                con.execute("set preserve_insertion_order = false; set disabled_optimizers = 'build_side_probe_side'")
                for export in missing:
                    _check_size(con, export.request, max_pairs)
                for export in track(missing, "Making the examples"):
                    _ask(con, export.request)
                    partial = draft.folder / "export.parquet"
                    rows(con, export.model).write_parquet(str(partial), compression="zstd")
                    partial.replace(self.file(export))
                con.execute("delete from raw.study_request")


def _ask(con: Connection, request: Request) -> None:
    con.execute("delete from raw.study_request")
    database.append_columns(con, "raw.study_request", {name: [value] for name, value in asdict(request).items()})


def _check_size(con: Connection, request: Request, max_pairs: int) -> None:
    _ask(con, request)
    if (pairs := database.scalar(con, "select pairs from py_study_size")) > max_pairs:
        raise CoupdateError(
            f"This study has up to {pairs:,} pairs of files, and the limit is {max_pairs:,}. Narrow it with --since or "
            "--extension, or raise `study.max_pairs` in coupdate.toml."
        )
