"""Decides when a repository's lines are counted: the first time that something reads them, and from then on."""

import re
from collections.abc import Iterable
from pathlib import Path

from coupdate.pipeline import analyst, compiled
from coupdate.progress import note
from coupdate.sources.git.line_counts import land_line_counts
from coupdate.warehouse.line_counts import has_uncounted
from coupdate.warehouse.store import Warehouse


def count_lines(store: Warehouse) -> None:
    """Count the lines of the changes that the warehouse holds. The models that show them are views."""
    with store.read() as con:
        if not has_uncounted(con):
            return
    if repositories := store.repositories():
        with store.write() as draft, draft.connect() as con:
            for repository in repositories:
                land_line_counts(con, repository)
    with store.read() as con:
        if has_uncounted(con):
            note(
                "The lines of some changes are not counted, because the repository has gone or is a partial clone. "
                "For a partial clone, get the old files with `git fetch --refetch --no-filter`."
            )


def is_named_in(project: Path, args: Iterable[str] = ()) -> bool:
    """Whether an analyst's dbt project, or a dbt command, names a model that has counts of lines."""
    models = [name for name in compiled.relations() if "changes" in compiled.with_ancestors([name])]
    named = "|".join(models)
    if any(re.search(rf"\b({named})\b", arg) for arg in args):
        return True
    files = analyst.source_files(project) if project != analyst.OURS else []
    return any(re.search(rf"""["']({named})["']""".encode(), file.read_bytes()) for file in files)
