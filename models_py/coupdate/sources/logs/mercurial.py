"""code-maat's template for `hg log`. It shows neither messages, renames nor deletions."""

from __future__ import annotations

import re

from coupdate.sources.logs.records import (
    Change,
    Update,
    by_number,
    clean_path,
    iso_time,
    numbered_lines,
    split_author,
    unexpected,
)

HEADER = re.compile(r"rev: (\d{1,18}) author: (.{0,300}) date: (\d{4}-[\d:T +-]{5,25}) files:$")


def read(text: str) -> list[Update]:
    """The changesets, oldest first."""
    updates: list[Update] = []
    for number, line in numbered_lines(text):
        if found := HEADER.match(line):
            time = iso_time(found[3], f"line {number}")
            updates.append(Update(found[1], time, *split_author(found[2])))
        elif line.startswith("rev: "):
            raise unexpected(number, line, "'rev: N author: NAME date: YYYY-MM-DD files:'")
        elif line and updates:
            updates[-1].changes.append(Change(clean_path(line)))
    return by_number(updates)
