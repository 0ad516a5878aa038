"""Brings an open warehouse up to the trees of its checkouts, for one question or one batch."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from coupdate.api.session import Session
from coupdate.git import Repository
from coupdate.pipeline import background
from coupdate.ranking.answering.change import Change, branch_start, committed_files, latest_files
from coupdate.ranking.answering.question import Question
from coupdate.ranking.answering.workspace import Workspace
from coupdate.settings import Settings
from coupdate.sources.diffs import Edit
from coupdate.sources.git.pending import dirty_paths
from coupdate.sources.git.tree_changes import TreeChanges
from coupdate.warehouse.record import Record

_MOST_HELD_APART = 10


@dataclass
class Facts:
    session: Session
    record: Record
    workspace: Workspace
    change: Change | None  # if git gave the question, in the checkout that it comes from
    _commits: dict[Repository, str] = field(default_factory=dict)  # whose trees the facts came from
    _dirty: dict[Repository, dict[str, str | None]] = field(default_factory=dict)

    @cached_property
    def _heads(self) -> dict[Repository, str]:
        """But for that of the change. On a branch that has no commit yet, the tree is compared with the warehouse's."""
        heads = {}
        for one in self.workspace.repositories:
            commits = (one.resolve(name) for name in ("HEAD", self.record.heads[one.name]) if name)
            if not self._start(one) and (head := next(filter(None, commits), None)):
                heads[one] = head
        return heads

    def _start(self, repository: Repository) -> str | None:
        return self.change.start if self.change and repository == self.workspace.here else None

    def _dirty_in(self, repository: Repository) -> dict[str, str | None]:
        if repository not in self._dirty:
            found = {} if repository.is_bare else dirty_paths(repository, self._heads[repository])
            prefix = repository.prefix
            self._dirty[repository] = {prefix + path: old and prefix + old for path, old in found.items()}
        return self._dirty[repository]

    def groups(self, questions: Sequence[Question]) -> list[tuple[list[int], bool]]:
        """The numbers of the questions that one `prepare` suits, and whether history already holds their diffs.

        Such a diff needs a `prepare` of its own, which takes as long as fifty answers. Many of them share one, as if
        they were one change.
        """
        present = self.session.present

        def is_held(question: Question, repository: Repository, head: str) -> bool:
            if not (edits := _edits_in(repository, [question])):
                return False
            start = present.drift(repository).start_of(edits, head)
            return start != head or bool(present.change_updates({repository: start}, question.given))

        heads = self._heads.items()
        held = [number for number, asked in enumerate(questions) if any(is_held(asked, *head) for head in heads)]
        others = sorted(set(range(len(questions))).difference(held))
        apart = [[number] for number in held] if len(held) <= _MOST_HELD_APART else [held]
        return [(others, False)] * bool(others) + [(numbers, True) for numbers in apart]

    def prepare(self, questions: Sequence[Question], named: Sequence[str] = (), *, may_be_held: bool = True) -> None:
        """Bring the facts up to the tree. A file that a diff edits counts as it was before the edit, as in training."""
        present, changes, starts = self.session.present, TreeChanges(), {}
        for repository in self.workspace.repositories:
            drift = present.drift(repository)
            if start := self._start(repository):  # the change's diff holds all else that differs
                self._commits[repository] = starts[repository] = start
                changes |= drift.changes(start, {})
            elif head := self._heads.get(repository):
                self._commits[repository] = head
                edits = _edits_in(repository, questions)
                edited = {path for edit in edits for path in (edit.path, edit.old_path)}
                # An untracked file is more often a log or a saved diff than code, so it counts only where it is named.
                dirty = dict.fromkeys(path for path in named if path.startswith(repository.prefix))
                dirty = {
                    path: old for path, old in (dirty | self._dirty_in(repository)).items() if not edited & {path, old}
                }
                if edits and may_be_held:
                    starts[repository] = drift.start_of(edits, head)
                changes |= drift.changes(head, dirty, starts.get(repository), edited)
        present.show(self.workspace.repositories, changes)
        present.hide_change(starts, [path for question in questions for path in question.given] if starts else ())

    def done_elsewhere(self, settings: Settings) -> frozenset[str]:
        """The part of git's change that is in other checkouts: not committed, on their branches, or just committed."""
        done: set[str] = set()
        for other, head in self._heads.items() if self.change and self.change.start else ():
            paths = committed_files(other)
            if head != self.record.heads[other.name]:
                paths |= latest_files(other, since=time.time() - 60 * settings.history.join_minutes)
            done.update(other.prefix + path for path in paths)
            done.update(self.session.present.drift(other).edited(head, self._dirty_in(other)))
        return frozenset(done)

    def catch_up(self, settings: Settings) -> None:
        """Have the habits follow in the background, as far as the branch's start: its own commits are the change."""
        if not background.is_enabled(settings):
            return
        wanted: dict[Repository, str | None] = dict.fromkeys(self.workspace.repositories)
        for repository, commit in self._commits.items():
            is_known = self._start(repository) or commit == self.record.heads[repository.name]
            wanted[repository] = commit if is_known else branch_start(repository, commit)
        background.catch_up(self.session.warehouse, self.record, wanted, settings)


def _edits_in(repository: Repository, questions: Sequence[Question]) -> list[Edit]:
    return [edit for question in questions for edit in question.edits if edit.path.startswith(repository.prefix)]
