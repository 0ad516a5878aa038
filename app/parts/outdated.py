"""Marks the names in a diagram that are out of date: on its picture, in its source, or in a sketch of its classes."""

import re
from collections import defaultdict
from typing import Any

from coupdate.explore.memory import Rows
from coupdate.explore.pictures import Mark
from parts import address, text

COLOURS = {"removed": "#d12f3f", "renamed": "#b85c00", "grown": "#1f6fc5"}  # dark enough for a white number
_BOX = ("box_left", "box_top", "box_right", "box_bottom")
_LONGEST_LINE = 300


def listed(findings: Rows) -> None:
    """Each has the number of its mark."""
    lines = []
    for row in findings:
        file = f" <small>{text.link(row['file'], address.of_file(row['file']))}</small>" if row["is_there"] else ""
        said = row["finding"]
        lines.append(f"<div>{_badge(row)} {text.sentence(said[0].upper() + said[1:])}.{file}</div>")
    text.show("findings", "".join(lines))


def marks(names: Rows) -> tuple[Mark, ...]:
    """For those that have a place in the picture."""
    placed = (row for row in names if row["number"] and row["box_left"] is not None)
    return tuple(Mark(tuple(row[side] for side in _BOX), COLOURS[row["status"]], row["number"]) for row in placed)


def source(lines: dict[int, str], names: Rows) -> None:
    outdated = defaultdict(list)
    for row in names:
        if row["number"]:
            outdated[row["line"]].append(row)
    shown, last = [], 0
    for number, line in lines.items():
        if number > last + 1:
            shown.append(f"<div><i>⋯</i><i>{text.count(number - last - 1, 'line')} left out</i></div>")
        kind = "marked" if outdated[number] else ""
        shown.append(f'<div class="{kind}"><i>{number}</i><span>{_line(line, outdated[number])}</span></div>')
        last = number
    text.show("source", f'<div class="code">{"".join(shown)}</div>')


def _line(line: str, outdated: Rows) -> str:
    line = line.rstrip().expandtabs(4)
    line = line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…"
    by_name = {row["name"]: row for row in outdated}
    words = (_name(by_name[word]) if word in by_name else text.escaped(word) for word in re.split(r"(\w+)", line))
    return "".join(words) + "".join(f" {_badge(row)}" for row in by_name.values())


def sketch(classes: list[Rows], kind: str = "sketch") -> None:
    """A box for each class, with its members."""
    boxes = []
    for own in classes:
        title, *members = (_name(row) + "()" * (row["kind"] == "method") + f" {_badge(row)}" for row in own)
        boxes.append(f"<div><b>{title}</b>{'<br>'.join(members)}</div>")
    text.show(kind, "".join(boxes))


def _name(row: dict[str, Any]) -> str:
    name = text.escaped(row["name"])
    return f'<mark style="--tint: {COLOURS[row["status"]]}">{name}</mark>' if row["number"] else name


def _badge(row: dict[str, Any]) -> str:
    return f'<b class="badge" style="--tint: {COLOURS[row["status"]]}">{row["number"]}</b>' if row["number"] else ""
