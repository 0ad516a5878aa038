"""What `suggest` and `check` give back. These fields are the JSON that they print."""

from collections.abc import Callable, Set
from dataclasses import dataclass, field, replace
from typing import Literal, Self, TypeVar

# `broken` is a fact about the tree, and `likely` a learned habit.
Level = Literal["broken", "likely"]
# Waits for the search by rules, and gives the files that surely lack a definition or a use.
Lacking = Callable[[], Set[str]]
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


_Found = TypeVar("_Found", Suggestion, Place)


@dataclass(frozen=True)
class Answer:
    suggestions: list[Suggestion] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    checked: bool = True  # False if some of the change was not read, which `notes` then explain
    notes: list[str] = field(default_factory=list)
    # In a warehouse of several, a path starts with one of these names. Each has its folder, from this checkout's root.
    repositories: dict[str, str] = field(default_factory=dict)

    def with_paths(self, new_path: Callable[[str], str]) -> Self:
        def moved(one: _Found) -> _Found:
            evidence = [replace(cited, path=cited.path and new_path(cited.path)) for cited in one.evidence]
            return replace(one, path=new_path(one.path), evidence=evidence)

        return replace(self, suggestions=[*map(moved, self.suggestions)], places=[*map(moved, self.places)])

    def to_open(self) -> Self:
        """With paths that lead to the files from this checkout's root, such as `../web/app.js` for `web/app.js`."""

        def way(path: str) -> str:
            name, _, rest = path.partition("/")
            return f"{self.repositories[name]}/{rest}".removeprefix("./") if name in self.repositories else path

        return replace(self.with_paths(way), repositories={}) if self.repositories else self
