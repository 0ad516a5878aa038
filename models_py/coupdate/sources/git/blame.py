"""Reads which commit wrote each of some lines."""

from collections.abc import Collection, Iterable
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from coupdate.git.repository import Repository
from coupdate.sources.git.history import commit_time

# The user's list of commits to pass over may name a file that this repository lacks, which would end git.
_OPTIONS = ("--incremental", "-w", "--no-textconv", "--no-ignore-revs-file", "--encoding=UTF-8")


class Origin(NamedTuple):
    commit_id: str
    author: str  # through the mailmap
    email: str
    authored_at: datetime


def blame(
    repository: Repository, commit: str, path: str, lines: Collection[int], passed_over: Iterable[str] = ()
) -> dict[int, Origin]:
    """For lines that a file has at a commit, counted from 1. Changes of white space alone do not count."""
    runs = [[line for _, line in run] for _, run in groupby(enumerate(sorted(lines)), lambda pair: pair[1] - pair[0])]
    options = [*(f"-L{run[0]},{run[-1]}" for run in runs), *(f"--ignore-rev={other}" for other in passed_over)]
    found: dict[int, Origin] = {}
    told: dict[str, dict[str, str]] = {}  # git describes each commit only once
    heading: list[str] = []
    for row in repository.git("blame", *_OPTIONS, *options, commit, "--", path).split("\n")[:-1]:
        key, _, value = row.partition(" ")
        if not heading:
            heading = row.split()
        elif key != "filename":
            told.setdefault(heading[0], {})[key] = value
        else:
            commit_id, _, first, count = heading
            facts, heading = told[commit_id], []
            origin = Origin(commit_id, facts["author"], facts["author-mail"][1:-1], commit_time(facts["author-time"]))
            found |= dict.fromkeys(range(int(first), int(first) + int(count)), origin)
    return found
