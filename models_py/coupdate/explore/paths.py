"""The files at the head, and names for them that fit in a table."""

from collections.abc import Iterable, Mapping

from coupdate.api import Codebase
from coupdate.explore.memory import remembered
from coupdate.short_paths import shorten


@remembered
def busiest_first(codebase: Codebase) -> list[str]:
    return [row["path"] for row in codebase.rows("select path from files order by updates desc, path")]


@remembered
def folders(codebase: Codebase) -> list[str]:
    """Every folder that has files under it, with a closing slash."""
    files = busiest_first(codebase)
    return sorted({path[: at + 1] for path in files for at, letter in enumerate(path) if letter == "/"})


@remembered
def short_names(codebase: Codebase) -> dict[str, str]:
    return shorten(busiest_first(codebase))


def shorten_within(names: Mapping[str, str], sentence: str, paths: Iterable[str]) -> str:
    for path in sorted(paths, key=len, reverse=True):
        sentence = sentence.replace(path, names.get(path, path))
    return sentence
