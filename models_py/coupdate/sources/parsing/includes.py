"""Turns an include or import, as written, into the places where its file may be.

Nothing here knows which files exist: a dbt model tries the places in order.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

MAX_LENGTH = 8000
MAX_SEGMENTS = 32

# folder: from the includer's folder.       module: from the includer's path without its extension.
# root: from the nearest crate root above.  search: the nearest file whose path ends like this.
# package: through a declared name.         members: the types of a namespace that the includer names.
# top: from the top of a repository that has no manifest for the language.
# aliased: through a manifest's aliases.    declared: the file that declares exactly this name.
# The others lead nowhere themselves. An import `takes` a name, and a re-export `offers` one, or all with `*`.
# A manifest has an `alias` for a pattern, a `base` folder for its aliases, and `extends` another.
Anchor = Literal[
    "folder", "module", "root", "top", "search", "package", "members", "aliased", "declared",
    "takes", "offers", "alias", "base", "extends",
]  # fmt: skip


@dataclass(frozen=True)
class Rule:
    """Where to look for an import that `pattern` matches; its first group is the path."""

    pattern: str
    anchor: Anchor
    has_extension: bool = False
    # An import may end in names inside the file, so shorter paths are tried too.
    may_drop: int = 0
    must_keep: int = 1
    # Makes the path of the match.
    path: str = r"\1"


@dataclass(frozen=True)
class Spelling:
    """A language's imports: substitutions that make a path of one, then the rules to try."""

    substitutions: tuple[tuple[str, str], ...] = ()
    rules: tuple[Rule, ...] = ()


class Place(NamedTuple):
    anchor: Anchor
    up: int
    target: str
    has_extension: bool


def places(written: str, spelling: Spelling, nest: str = "") -> Iterator[tuple[str, list[Place]]]:
    """Each path that an import names, with its places, best first.

    `nest` is the path of the modules written inside the file that hold the import.
    """
    if len(written) > MAX_LENGTH:
        return
    for pattern, replacement in spelling.substitutions:
        written = re.sub(pattern, replacement, written)
    for path in _expand_braces(written):
        found = [place for rule in spelling.rules for place in _apply(rule, path, nest)]
        if found:
            yield path, list(dict.fromkeys(found))


def _apply(rule: Rule, path: str, nest: str) -> Iterator[Place]:
    match = re.fullmatch(rule.pattern, path)
    if not match:
        return
    start = nest if rule.anchor in ("folder", "module") else ""
    segments = posixpath.normpath(posixpath.join(start, match.expand(rule.path))).split("/")
    up = segments.count("..")
    names = [segment for segment in segments if segment not in ("", ".", "..")]
    if len(segments) > MAX_SEGMENTS or (up and rule.anchor not in ("folder", "module")):
        return
    shortest = max(len(names) - rule.may_drop, min(rule.must_keep, len(names)))
    for keep in range(len(names), shortest - 1, -1):
        yield Place(rule.anchor, up, "/".join(names[:keep]), rule.has_extension)


def _expand_braces(text: str) -> Iterator[str]:
    """`a/{b,c/{d,e}}` gives `a/b`, `a/c/d` and `a/c/e`."""
    if "{" not in text:
        yield text
        return
    prefixes = [""]
    for name, mark in re.findall(r"([^{},]*)([{},])", text):
        if mark == "{":
            prefixes.append(prefixes[-1] + name)
            continue
        if name:
            yield prefixes[-1] + name
        if mark == "}" and len(prefixes) > 1:
            prefixes.pop()
