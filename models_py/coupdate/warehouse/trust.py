"""A warehouse holds SQL and can name a dbt project, so one that came with a clone is never opened."""

from pathlib import Path

from coupdate.errors import CoupdateError
from coupdate.sources.git import process


def refuse_if_cloned(folder: Path) -> None:
    """Raise when git tracks the folder itself (a link or a submodule) or the warehouse's files in it."""
    if not folder.is_symlink() and not folder.exists():
        return
    name = "".join(f"\\{letter}" if letter in "\\*?[" else letter for letter in folder.name)
    patterns = [f":(icase){name}/warehouse.{ending}" for ending in ("duckdb*", "dbt*", "draft*", "base*", "lock")]
    if folder.is_symlink() or folder.name.startswith("."):
        patterns.append(f":(icase){name}")
    try:
        tracked = process.run(folder.parent, "ls-files", "-z", "--", *patterns)
    except process.GitError:  # no working tree holds the folder
        return
    if tracked:
        raise CoupdateError(
            f"git tracks {folder}, so it may have come with the clone, and coupdate will not run the SQL in it. "
            "Remove it with `git rm -r`, or name another folder with --warehouse."
        )
