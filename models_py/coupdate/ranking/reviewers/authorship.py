"""Who made a change, and so cannot review it."""

from contextlib import suppress

from coupdate.git import Repository
from coupdate.git.process import GitError
from coupdate.ranking.answering.change import Change
from coupdate.sources.git.co_authors import read_co_authors
from coupdate.sources.git.pending import Pending, TooManyFilesError


def authors_of(repository: Repository, change: Change | None) -> list[str]:
    """Each as `Name <address>`: those of the change's commits, and git's user if some of it is not committed."""
    if not (change and change.start and change.pending):
        return _user(repository)
    layout = "--format=%x00%aN <%aE>%x00%B%x00"
    listed = repository.git("rev-list", "--no-merges", layout, "HEAD", f"^{change.start}", "--").split("\0")
    co_authors = read_co_authors(repository, dict(zip(listed[::3], listed[2::3], strict=False)))
    found = [*listed[1::3], *(person for lines in co_authors.values() for person in lines.split("\n"))]
    return [*dict.fromkeys(found + (_user(repository) if not found or _has_uncommitted(change.pending) else []))]


def _has_uncommitted(pending: Pending) -> bool:
    try:
        return bool(pending.diff("HEAD", most_files=0))
    except TooManyFilesError:
        return True


def _user(repository: Repository) -> list[str]:
    with suppress(GitError):  # git has not been told
        user = repository.git("-c", "user.useConfigOnly=true", "var", "GIT_AUTHOR_IDENT").rpartition(">")[0] + ">"
        return [repository.git("check-mailmap", "--stdin", lines=[user]).strip()]
    return []
