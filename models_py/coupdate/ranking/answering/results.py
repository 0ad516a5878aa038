"""What `suggest` and `check` give back. These fields are the JSON that they print."""

from dataclasses import dataclass, field
from typing import Literal

# `broken` is a fact about the tree, and `likely` a learned habit.
Level = Literal["broken", "likely"]
LONGEST_TEXT = 400  # characters of a place's line


@dataclass(frozen=True)
class Evidence:
    """A reason as data."""

    kind: str
    name: str | None = None
    path: str | None = None
    line: int | None = None
    commit: str | None = None


@dataclass(frozen=True)
class Suggestion:
    """A file that the change has not touched."""

    path: str
    probability: float  # that it changes too, given that the change is not finished
    warn: bool  # a finished change like this would very likely include it
    reasons: list[str]
    level: Level | None = None  # of the warning
    evidence: list[Evidence] = field(default_factory=list)  # one for each reason, and then any `cause`


@dataclass(frozen=True)
class Place:
    """A line that may have to change, in any file."""

    path: str
    line: int  # from 1, in the working tree's file
    symbol: str | None  # the routine, type or section around it
    text: str
    probability: float
    warn: bool
    level: Level | None
    reasons: list[str]
    evidence: list[Evidence]


@dataclass(frozen=True)
class Answer:
    suggestions: list[Suggestion] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    checked: bool = True  # False if some of the change was not read, which `notes` then explain
    notes: list[str] = field(default_factory=list)
