"""A repository's diagrams and other images, and the names in them that are out of date."""

from typing import Any

from coupdate.api import Codebase
from coupdate.api.types import Report
from coupdate.explore.memory import Rows, Source, remembered

_NO_IMAGE = {"is_image": False, "probability": None, "error": None}
_WHOLE_SOURCE = 300  # lines; of a longer text, only those near a name are shown, and the last
_NEAR = 5


@remembered
def why_unread(codebase: Codebase) -> str | None:
    """Why the last build looked for no diagrams, if it did not. Today's settings may differ from that build's."""
    if not codebase.warehouse.required_record().from_git:
        return "This warehouse was built without a repository, so it holds no images. Run `coupdate build` in one."
    if codebase.rows("from raw.settings where name = 'diagrams.enabled' and value = 'false'"):
        return (
            "Diagrams were switched off for the last build, so it read no image. "
            "To read them, set `diagrams.enabled = true` in `coupdate.toml` and run `coupdate build`."
        )
    return None


@remembered
def staleness(codebase: Codebase) -> Report:
    return codebase.report("stale-diagrams", stored=True)


@remembered
def gallery(codebase: Codebase) -> dict[str, dict[str, Any]]:
    """By path: the diagrams, the stalest first, and then the other images, whose `verdict` is None."""
    images = {row["path"]: row | {"is_image": True} for row in codebase.diagrams.images()}
    report = staleness(codebase)
    found = [
        images.pop(row["path"], _NO_IMAGE) | row | {"outdated": len(row["findings"]) or None} for row in report.rows
    ]
    found += [dict.fromkeys([*report.columns, "outdated"]) | row for row in images.values()]
    return {row["path"]: row for row in found}


@remembered
def names(codebase: Codebase, path: str) -> Rows:
    """What a diagram shows, in its own order. A name that is out of date has the `number` of its `finding`."""
    rows = codebase.diagrams.names(path)
    numbers = {said: at for at, said in enumerate(dict.fromkeys(row["finding"] for row in rows if row["finding"]), 1)}
    return [row | {"number": numbers.get(row["finding"])} for row in rows]


def findings(source: Source, path: str) -> Rows:
    """One name for each finding, since overloads share theirs."""
    return list({row["number"]: row for row in names(source, path) if row["number"]}.values())


def classes(source: Source, path: str) -> list[Rows]:
    """Each class followed by its members. Those with something out of date come first."""
    found: list[Rows] = []
    for row in names(source, path):
        if row["kind"] == "class":
            found.append([])
        found[-1].append(row)
    return sorted(found, key=lambda own: not any(row["number"] for row in own))


@remembered
def source_lines(codebase: Codebase, path: str) -> dict[int, str]:
    """The lines of a diagram's text, by their numbers."""
    lines = dict(enumerate(codebase.diagrams.source(path).removesuffix("\n").split("\n"), 1))
    if len(lines) <= _WHOLE_SOURCE:
        return lines
    near = {row["line"] + step for row in names(codebase, path) if row["line"] for step in range(-_NEAR, _NEAR + 1)}
    return {number: line for number, line in lines.items() if number in near or number == len(lines)}
