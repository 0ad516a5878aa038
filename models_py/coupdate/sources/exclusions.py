"""Lands the paths that the settings exclude."""

from collections.abc import Callable, Sequence

from coupdate.errors import CoupdateError
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection


def matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    """Whether a path matches patterns written as in `.gitignore`."""
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(patterns).match_file
    except ValueError as error:
        raise CoupdateError(f"coupdate.toml: {error}") from None


def every_path(con: Connection) -> list[str]:
    return database.column(con, "select path from raw.changes union select path from raw.trees")


def land_exclusions(con: Connection, patterns: Sequence[str]) -> None:
    con.execute("delete from raw.excluded_paths")
    if patterns:
        database.append_plain_rows(
            con, "raw.excluded_paths", ["path"], ([path] for path in filter(matcher(patterns), every_path(con)))
        )
