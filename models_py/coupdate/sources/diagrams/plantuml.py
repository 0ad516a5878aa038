"""Reads the pages of a PlantUML script, with only the names that are surely drawn."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from coupdate.sources.diagrams.boxes import Page, Text
from coupdate.sources.diagrams.preprocessor import drawn_lines
from coupdate.sources.diagrams.scripts import read_script

_NEW_PAGE = re.compile(r"(?i)\s*newpage\b(?!\s*[-.:(<])")


class Reading(NamedTuple):
    pages: list[Page]
    undecided_line: int | None = None  # the first with a name that is left out because it may not be drawn


def read_plantuml(lines: Iterable[Text]) -> Reading:
    sheets: list[list[tuple[Text, bool]]] = [[]]
    for at, is_sure in drawn_lines(lines):
        if _NEW_PAGE.match(at.text):
            sheets.append([])
        else:
            sheets[-1].append((at, is_sure))
    read = [_page(sheet) for sheet in sheets]
    return Reading([page for page, _ in read], min((line for _, doubts in read for line in doubts), default=None))


def _page(lines: list[tuple[Text, bool]]) -> tuple[Page, list[int]]:
    """The page, and the lines of the names in doubt.

    An undecided line may add a name, hide one or end a class. So a name must be there both with and without them.
    """
    page = read_script((at for at, is_sure in lines if is_sure), is_class_diagram=False)
    if all(is_sure for _, is_sure in lines):
        return page, []
    other = read_script((at for at, _ in lines), is_class_diagram=False)
    one_way, other_way = _names(page), _names(other)
    doubts = {key: at for key, at in (one_way | other_way).items() if key not in one_way or key not in other_way}
    owners = {owner for owner, _ in doubts}
    for box in page:
        box.members = [member for member in box.members if (box.title.name, member.name) not in doubts]
        box.is_partial |= box.title.name in owners
    return [box for box in page if (box.title.name, "") not in doubts], [at.line or 0 for at in doubts.values()]


def _names(page: Page) -> dict[tuple[str, str], Text]:
    """Where each class and member is, by the class and the member's name."""
    return {
        (box.title.name, "" if one is box.title else one.name): one.at
        for box in page
        for one in (box.title, *box.members)
    }
