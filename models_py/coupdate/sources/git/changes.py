"""Lands the files that commits changed."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from coupdate.errors import CoupdateError
from coupdate.git import process
from coupdate.git.process import GitError
from coupdate.git.repository import Repository
from coupdate.progress import track
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_AT_ONCE = 3000


class Change(NamedTuple):
    source: str
    update_id: str
    path: str
    old_path: str | None
    status: str
    old_blob_id: str | None
    blob_id: str | None


@contextmanager
def landing_changes(con: Connection, repository: Repository) -> Iterator[Callable[[str], None]]:
    """Gives a function that takes a commit's id. Newest first is the quickest order.

    git compares the commits while the block runs, and the rows land after it.
    """
    read = partial(_compare, repository, exact=repository.lacks_objects)
    pool, waiting, batches = ThreadPoolExecutor(2), list[str](), deque[Future[list[Change]]]()

    def take(commit_id: str) -> None:
        waiting.append(commit_id)
        if len(waiting) == _AT_ONCE:
            batches.append(pool.submit(read, waiting.copy()))
            waiting.clear()

    try:
        yield take
        if waiting:
            batches.append(pool.submit(read, waiting))
        for _ in track(range(len(batches)), "Reading history"):
            database.append_plain_rows(con, "raw.changes", Change._fields, batches.popleft().result())
    finally:
        pool.shutdown(cancel_futures=True)


def compare(repository: Repository, pairs: Sequence[str]) -> list[Change]:
    """A pair is a commit's id, a space, and the id of the commit to compare it with."""
    return _compare(repository, pairs, exact=repository.lacks_objects)


def renames(*, exact: bool) -> tuple[str, ...]:
    """git's options for finding renames. Exact ones need no file's content."""
    return ("-M100%",) if exact else ("-M", "-l3000")


def _compare(repository: Repository, commit_ids: Sequence[str], *, exact: bool) -> list[Change]:
    """A missing blob stops git's search for renames, so halve the batch until only its commit goes without."""
    try:
        return list(_read_changes(repository, commit_ids, renames(exact=exact)))
    except GitError as error:
        if exact:
            raise CoupdateError(
                f"This clone lacks the folder listings of its history ({error}). "
                "Get them with `git fetch --refetch --filter=blob:none`, or clone again without --filter."
            ) from None
    if len(commit_ids) == 1:
        return _compare(repository, commit_ids, exact=True)
    half = len(commit_ids) // 2
    return _compare(repository, commit_ids[:half], exact=False) + _compare(repository, commit_ids[half:], exact=False)


def _read_changes(repository: Repository, commit_ids: Sequence[str], finding: Sequence[str]) -> Iterator[Change]:
    options = ["--stdin", "-r", "-z", "--raw", "--root", "--no-abbrev", "--ignore-submodules=none", *finding]
    with process.stream(repository.root, "diff-tree", *options, lines=commit_ids) as output:
        fields, commit_id = process.fields(output), ""
        source, prefix = repository.source, repository.prefix
        for field in fields:
            if not field.startswith(":"):
                commit_id = field
                continue
            _, _, before, after, score = field.split()
            status = "M" if score == "T" else score[0]  # T: a file became a link, or the reverse
            old_path = prefix + next(fields, "") if status == "R" else None
            blobs = (None if status == "A" else before, None if status == "D" else after)
            yield Change(source, commit_id, prefix + next(fields, ""), old_path, status, *blobs)
