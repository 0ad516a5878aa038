"""The tools. A class's docstring and fields are what the model reads about it, so every word there costs tokens."""

import os
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from coupdate.api import Codebase
from coupdate.errors import CoupdateError
from coupdate.server import replies
from coupdate.server.replies import Reply

INSTRUCTIONS = (
    "Knows what else must change with an edit, from this repository's history and code. Call `suggest` to plan a "
    "change and `check` before you finish. Paths start from the repository's root. No build is needed."
)

Top = Annotated[int, Meta(ge=1, le=100)]
Base = Annotated[str, Meta(description="Read everything since the branch left this revision")]
Staged = Annotated[bool, Meta(description="Read only what is staged")]


class Tool(msgspec.Struct, forbid_unknown_fields=True):
    def run(self, codebase: Codebase, root: Path) -> Reply:
        raise NotImplementedError


class Suggest(Tool):
    """Rank what else a change will probably need, with reasons. With no arguments, the change is the working tree's.
    A percentage holds only if the change is unfinished. `!` marks what a finished one would very likely include."""

    files: Annotated[list[str], Meta(description="Files that you will change, as PATH or PATH:LINE")] = []
    diff: Annotated[str, Meta(description="A unified diff that is not in the tree")] = ""
    about: Annotated[str, Meta(description="What the change is for, or an issue's whole text")] = ""
    symbol: Annotated[str, Meta(description="A routine, type or constant that you will change")] = ""
    issue: Annotated[str, Meta(description="An imported issue's id")] = ""
    base: Base = ""
    staged: Staged = False
    top: Top = 10

    def run(self, codebase: Codebase, root: Path) -> Reply:
        answer = codebase.suggest(
            [_inside(codebase, root, path) for path in self.files if path],
            symbols=[self.symbol] if self.symbol else [],
            diff=self.diff or None,
            about=self.about or None,
            issue=self.issue or None,
            staged=self.staged,
            base=self.base or None,
            top=self.top,
        )
        return replies.suggested(answer)


class Check(Tool):
    """Warn of what the branch's change, with the working tree, probably forgot. `broken` is a fact to fix.
    `likely` is a habit: judge it."""

    base: Base = ""
    staged: Staged = False
    top: Top = 20

    def run(self, codebase: Codebase, root: Path) -> Reply:
        return replies.checked(codebase.check(staged=self.staged, base=self.base or None, top=self.top + 1), self.top)


class Reviewers(Tool):
    """Who should review a change."""

    files: list[str] = []
    base: str = ""
    top: Top = 5

    def run(self, codebase: Codebase, root: Path) -> Reply:
        files = [_inside(codebase, root, path) for path in self.files if path]
        return replies.reviewers(codebase.reviewers(files, base=self.base or None, top=self.top))


class History(Tool):
    """A suggestion's evidence: the latest commits that changed `path` with any of `files`, and their issues.
    Without `files`, all of its own."""

    path: str
    files: list[str] = []
    top: Top = 10

    def run(self, codebase: Codebase, root: Path) -> Reply:
        path, given = _inside(codebase, root, self.path), [_inside(codebase, root, path) for path in self.files if path]
        found = codebase.history(path, given)
        if path in found.unknown:
            raise CoupdateError(f"The repository has no file {path}.")
        return replies.history(found, self.top, is_shared=bool({*given} - {path}))


class Query(Tool):
    """One read-only DuckDB `select` on the history's tables, which may lag a few commits: files(path, role, updates),
    file_partners(file, partner, updates, confidence), hidden_couplings, hotspots, issues.
    `describe TABLE` lists columns."""

    sql: str
    top: Annotated[int, Meta(ge=1, le=500, description="Rows")] = 50

    def run(self, codebase: Codebase, root: Path) -> Reply:
        return replies.table(codebase.bounded_sql(self.sql, top=self.top))


TOOLS: dict[str, type[Tool]] = {
    "suggest": Suggest,
    "check": Check,
    "history": History,
    "query": Query,
    "reviewers": Reviewers,
}


def _inside(codebase: Codebase, root: Path, typed: str) -> str:
    """The path from the root. Neither it, with either kind of slash, nor a link on the way may lead outside."""
    if "\0" in typed:
        raise CoupdateError("A path cannot hold a NUL character.")
    for spelling in {typed, typed.replace("\\", "/")}:
        file = Path(os.path.realpath(root / spelling))
        if not (file.is_relative_to(root) or ((joint := codebase.joint_workspace()) and joint.path_of(file))):
            raise CoupdateError(f"{typed} is outside {root}.")
    file = root / typed
    return Path(os.path.relpath(Path(os.path.realpath(file.parent), file.name), root)).as_posix()
