"""The change that git shows in a repository: what its branch has committed, and what is still pending."""

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from coupdate.errors import CoupdateError
from coupdate.git import Repository
from coupdate.git.branches import Head, fork, read_head
from coupdate.git.hooks import is_amending
from coupdate.ranking.answering.question import Question
from coupdate.sources.git.pending import MOST_UNTRACKED, Pending, TooManyFilesError, path_text

LARGEST_CHANGE = 200  # files; beyond this is a mass edit, unlike anything that the checker learned from

_NO_COMMIT = "There is no commit yet, so there is no history to check against."
_MASS_EDIT = f"A change of over {LARGEST_CHANGE} files is a mass edit, and is checked only for what it breaks."
_LONG_BRANCH = (
    f"The branch changes over {LARGEST_CHANGE} files. What it has committed is checked only for what it breaks."
)


@dataclass(frozen=True)
class Change:
    start: str | None  # the commit that the diff starts from; None before the first commit, or for a diff that is given
    question: Question  # asks nothing if there is nothing to ask about
    done: frozenset[str] = frozenset()  # more files that count as changed, though the question does not give them
    checked: bool = True  # False if some of the change is left out of the question
    notes: Sequence[str] = ()  # why nothing, or not everything, is asked about
    pending: Pending | None = None  # the tree that the change leads to
    whole_since: str | None = None  # where the change starts, if the question leaves out some or all of it

    def whole(self) -> Question:
        """All of the change, however large."""
        if self.pending and self.whole_since:
            return Question(diff=self.pending.diff(self.whole_since, sys.maxsize))
        return self.question


@dataclass(frozen=True)
class _Span:
    start: str  # where the branch began
    last: str  # what the commit in the making will follow
    is_one_change: bool  # False if the commits between the two may have nothing to do with each other


def read_change(repository: Repository, *, staged: bool, base: str | None) -> Change:
    """The working tree, or the index, against the point where the branch left `base` or else its own base."""
    if repository.is_bare and (staged or base is None):
        raise CoupdateError("A bare repository has no working tree or index. Name a --base, without --staged.")
    with ThreadPoolExecutor(1) as beside:
        finding = beside.submit(_span, repository, base)
        pending = Pending(repository, staged=staged, untracked=not staged and base is None)
        span = finding.result()
    if span is None:
        return Change(None, Question(), checked=False, notes=[_NO_COMMIT])

    gaps = [*_gaps(pending)]
    start = span.start if span.is_one_change else span.last
    question, whole_since = _question(pending, start), None
    if span.start != span.last:
        if not span.is_one_change and question and not question.edits:  # only the unpushed commits are left to check
            start, question = span.start, _question(pending, span.start)
        elif span.is_one_change and question is None and (part := _question(pending, span.last)) and part.edits:
            start, question, whole_since = span.last, part, span.start
            gaps.append(_LONG_BRANCH)
    if question is None:
        return Change(start, Question(), checked=False, notes=[_MASS_EDIT, *gaps], pending=pending, whole_since=start)
    notes = gaps or ([] if question.edits else ["Nothing has changed."])
    return Change(start, question, _committed(repository, span.start, start), not gaps, notes, pending, whole_since)


def branch_start(repository: Repository, head: str) -> str:
    """The commit at which the checked-out branch, whose tip is `head`, left its upstream or the default branch."""
    found = read_head(repository)
    return fork(repository, head, found.bases) if found else head


def committed_files(repository: Repository) -> frozenset[str]:
    """What the branch has changed since it began, unless that is too much to be one change."""
    head = read_head(repository)
    if not head or (start := fork(repository, head.commit, head.bases)) == head.commit:
        return frozenset()
    if len(files := _committed(repository, start, head.commit)) > LARGEST_CHANGE:
        return frozenset()
    # The working tree may have taken one back.
    return files.intersection(path_text(path) for _, path, _ in Pending(repository).names(start, "--no-renames"))


def latest_files(repository: Repository, since: float) -> frozenset[str]:
    """What the last commit changed, if it was written after a time."""
    head = read_head(repository)
    if not (head and head.parents and head.authored >= since):
        return frozenset()
    return _committed(repository, head.parents[0], head.commit)


def _span(repository: Repository, base: str | None) -> _Span | None:
    head = read_head(repository)
    if head is None:
        return None
    last = head.parents[0] if is_amending(head) else head.commit
    if base is not None:
        return _Span(_left_base(repository, base, head), last, is_one_change=True)
    start = fork(repository, last, head.bases)
    if head.merging and head.bases:  # what a merge brings from the base is not this branch's work
        brought = fork(repository, head.merging, head.bases)
        is_from_base = head.is_topic or brought == head.merging
        if is_from_base and brought != start and repository.fork_point(start, brought) == start:
            return _Span(brought, last, is_one_change=True)
    return _Span(start, last, head.is_topic)


def _left_base(repository: Repository, base: str, head: Head) -> str:
    commit = repository.resolve(base)
    if commit and (start := repository.fork_point(commit, *filter(None, [head.commit, head.merging]))):
        return start
    fault = f"'{base}' and HEAD have no commit in common." if commit else f"git knows no commit named '{base}'."
    remedy = " This is a shallow clone: run `git fetch --unshallow`, or use `fetch-depth: 0`."
    raise CoupdateError(fault + remedy * bool(repository.boundary))


def _question(pending: Pending, start: str) -> Question | None:
    """None for a mass edit."""
    try:
        question = Question(diff=pending.diff(start, LARGEST_CHANGE))
    except TooManyFilesError:
        return None
    return question if len(question.given) <= LARGEST_CHANGE else None


def _committed(repository: Repository, start: str, end: str) -> frozenset[str]:
    if start == end:
        return frozenset()
    return frozenset(repository.git("diff-tree", "-r", "-z", "--name-only", start, end, "--").split("\0")[:-1])


def _gaps(pending: Pending) -> Iterator[str]:
    """A sentence for each part of the change that is not read."""
    if pending.conflicts:
        yield f"Files in conflict count as changed, but their lines are not checked: {_some(pending.conflicts)}."
    if pending.unread:
        yield (
            "Files that git stores through a filter, such as Git LFS, count as changed, but their lines are not "
            f"checked: {_some(pending.unread)}."
        )
    if pending.uncertain:
        yield (
            "Only their git filter, which coupdate does not run, can tell whether these files changed, so they are "
            f"not checked: {_some(pending.uncertain)}. Run `git status`, and `git add` those that did."
        )
    if len(pending.untracked) > MOST_UNTRACKED:
        yield (
            f"{len(pending.untracked):,} untracked files are not checked, since over {MOST_UNTRACKED} look like build "
            "output. `git add` those that belong to the change, or ignore the others."
        )


def _some(paths: Sequence[bytes]) -> str:
    named = ", ".join(map(path_text, paths[:3]))
    return named if len(paths) <= 3 else f"{named} and {len(paths) - 3:,} more"
