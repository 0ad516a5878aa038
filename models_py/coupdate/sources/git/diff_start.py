"""Finds the commit that a diff starts from, by the blob ids in its `index` lines."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from coupdate.git import Repository, process
from coupdate.git.process import GitError
from coupdate.sources.diffs import Edit

_COMMITS_SEARCHED = 2000


class _Step(NamedTuple):
    """What a commit did to a path. Each blob id may be cut short, even to nothing, and zeros stand for no file."""

    path: str
    old_blob_id: str
    blob_id: str


def diff_start(repository: Repository, head: str, edits: Sequence[Edit], blobs: Mapping[str, str]) -> str:
    """`head`, unless it already holds some of the diff, as after `git show`. `blobs` are its own, by path."""
    steps = [step for edit in edits if (step := _first_step(edit, blobs))]
    try:
        taken = _recent_steps(repository, head) if steps else {}
    except GitError:  # an incomplete clone lacks older trees
        return head

    def latest_taking(step: _Step) -> tuple[int, str]:
        fitting = (
            (age, parent)
            for age, parent, old, new in taken.get(step.path, ())
            if old.startswith(step.old_blob_id) and new.startswith(step.blob_id)
        )
        return next(fitting, (-1, head))

    return max(map(latest_taking, steps), default=(-1, head))[1]


def _first_step(edit: Edit, blobs: Mapping[str, str]) -> _Step | None:
    """How a commit would have begun the edit. None if the file is still as the edit found it."""
    if not edit.blob_ids:  # git gives none for a file that only moved
        has_moved = edit.old_path not in blobs and edit.path in blobs
        return _Step(edit.old_path, "", "0" * 40) if has_moved else None
    old, new = edit.blob_ids
    if edit.is_new:
        return _Step(edit.path, old, new) if edit.path in blobs else None
    return None if blobs.get(edit.old_path, "").startswith(old) else _Step(edit.old_path, old, "")


@lru_cache(1)  # a batch asks for each of its diffs
def _recent_steps(repository: Repository, head: str) -> dict[str, list[tuple[int, str, str, str]]]:
    """For each path, latest first: how many commits ago it changed, that commit's parent, and its blobs."""
    listed = repository.git("rev-list", "--parents", f"-n{_COMMITS_SEARCHED}", head, "--").splitlines()
    parents = {ids[0]: ids[1] for ids in map(str.split, listed) if len(ids) > 1}
    command = ("diff-tree", "--stdin", "-r", "-z", "--raw", "--no-abbrev", "--no-renames")
    taken: dict[str, list[tuple[int, str, str, str]]] = {}
    age, parent = 0, head
    with process.stream(repository.root, *command, lines=map(" ".join, parents.items())) as output:
        fields = process.fields(output)
        for about in fields:
            if about.startswith(":"):
                _, _, old, new, _ = about.split()
                taken.setdefault(repository.prefix + next(fields), []).append((age, parent, old, new))
            else:
                age, parent = age + 1, parents[about]
    return taken
