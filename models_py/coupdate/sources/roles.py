"""What a path is for, by the rows of the seed `path_patterns`, for the files that no model has seen."""

import csv
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache

from coupdate.bundled import bundled
from coupdate.warehouse.database import Connection

Patterns = tuple[tuple[str, str], ...]  # a role and its pattern, in the order in which they are tried


class Roles:
    def __init__(self, patterns: Iterable[tuple[str, str]]) -> None:
        self._patterns = []
        for role, pattern in patterns:
            with suppress(re.error):  # SQL knows a few constructs that Python does not
                self._patterns.append((role, re.compile(pattern)))
        self.of = lru_cache(20_000)(self._of)

    def _of(self, path: str) -> str:
        """`vendored`, `generated`, `changelog`, `test`, `doc`, `build`, `header` or `source`."""
        return next((role for role, pattern in self._patterns if pattern.search(path.lower())), "source")


def held_roles(con: Connection) -> Roles:
    """By the seed that the warehouse was built with, which an analyst may have replaced."""
    return _roles(tuple(con.execute("select role, pattern from py_path_patterns order by priority").fetchall()))


@cache
def shipped_roles() -> Roles:
    """For where there is no warehouse."""
    with (bundled("dbt_project") / "seeds" / "path_patterns.csv").open(encoding="utf-8", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: int(row["priority"]))
    return _roles(tuple((row["role"], row["pattern"]) for row in rows))


@lru_cache(4)
def _roles(patterns: Patterns) -> Roles:
    return Roles(patterns)
