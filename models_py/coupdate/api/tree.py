"""What the working trees hold now: their changes, lines and routines, and what a name means in them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from coupdate.api.codebase import Codebase
from coupdate.errors import CoupdateError
from coupdate.git import Repository
from coupdate.ranking.answering.change import read_change
from coupdate.ranking.places.texts import contents_of
from coupdate.reports import picking
from coupdate.reports.picking import Pick as Pick
from coupdate.reports.scope import Scoped
from coupdate.sources.text import file_text


class Checkout(NamedTuple):
    name: str  # empty unless the warehouse holds several repositories
    root: str
    is_changed: bool  # whether `suggest` would find a change here to ask about
    files: list[str]  # of that change, unless it is a mass edit
    state: object  # differs after each edit, commit or switch of branch


def checkouts(codebase: Codebase) -> list[Checkout]:
    """The working trees of the warehouse's repositories. The one that questions come from is first."""
    workspace = codebase.workspace(codebase.opened().required_record())
    found = sorted(workspace.repositories, key=lambda one: one != workspace.here)
    return [_checkout(one) for one in found if not one.is_bare]


def _checkout(repository: Repository) -> Checkout:
    try:
        change = read_change(repository, staged=False, base=None)
    except CoupdateError as error:  # asking about this change will tell it, and other questions need not fail
        return Checkout(repository.name, str(repository.root), True, [], str(error))
    files = [repository.prefix + edit.path for edit in change.question.edits]
    state = change.start, change.question.diff, change.notes
    return Checkout(repository.name, str(repository.root), bool(files or change.whole_since), files, state)


def lines(codebase: Codebase, paths: Iterable[str]) -> dict[str, list[str]]:
    """The lines of those files that hold text, by the warehouse's paths. A log has none."""
    wanted, workspace = [*paths], codebase.workspace(codebase.opened().required_record())
    return {
        one.prefix + path: text.removesuffix("\n").split("\n")
        for one in workspace.repositories
        for path, content in contents_of(one, wanted).items()
        if content and (text := file_text(content))
    }


def routines(path: str, source: Sequence[str]) -> list[dict[str, Any]]:
    """Each `routine` or type of a file's lines, named as in the marts, with its first `line` and number of `lines`."""
    from coupdate.sources import routine_edits

    found = routine_edits.routines(path, "\n".join(source)) or {}
    return [{"routine": name, "line": one.line, "lines": one.lines} for name, one in found.items()]


def pick(codebase: Codebase, name: str) -> Pick:
    """The file, folder or component that a report would take this name for, as of the last build."""
    return picking.pick(Scoped(codebase.opened(), is_stored=True), name)[0]
