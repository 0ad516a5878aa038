"""What a question is answered from: facts from the tree, habits from the warehouse, and no wait for a build."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import msgspec

from coupdate.api.checkouts import with_broken_lines
from coupdate.api.codebase import Codebase
from coupdate.api.facts import Facts
from coupdate.api.session import Session
from coupdate.errors import CoupdateError
from coupdate.git import Repository
from coupdate.pipeline import background
from coupdate.progress import note
from coupdate.ranking.answering.allowance import Allowance
from coupdate.ranking.answering.change import Change
from coupdate.ranking.answering.diff_paths import with_paths
from coupdate.ranking.answering.question import Question
from coupdate.ranking.answering.results import Answer, Lacking, Suggestion
from coupdate.ranking.answering.typed_paths import TypedPaths
from coupdate.ranking.answering.workspace import Workspace
from coupdate.ranking.broken.answering import Rank
from coupdate.ranking.described.reading import is_report
from coupdate.ranking.places.finder import Wanted
from coupdate.ranking.places.pointers import Pointers, resolve
from coupdate.settings import FILE_NAME, Settings
from coupdate.settings.joint import load_joint_settings, moved_dismissals
from coupdate.sources.exclusions import matcher
from coupdate.warehouse import checkouts
from coupdate.warehouse.record import Record, Stage
from coupdate.warehouse.store import Warehouse


@dataclass
class Inquiry:
    """An open warehouse and its checkouts, for one question or one batch."""

    session: Session
    record: Record
    workspace: Workspace
    change: Change | None  # if git gave the question
    settings: Settings
    notes: list[str] = field(default_factory=list)

    @property
    def prefix(self) -> str:
        """Of the checkout that the question comes from."""
        return self.workspace.here.prefix if self.workspace.here else ""

    @cached_property
    def typed(self) -> TypedPaths:
        return TypedPaths(self.session.con, self.workspace, from_git=self.record.from_git)

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.session, self.record, self.workspace, self.change)

    @cached_property
    def changed(self) -> Question:
        """The question of git's change, with the warehouse's paths."""
        assert self.change
        return with_paths(self.change.question, lambda path: self.prefix + path)

    @cached_property
    def done(self) -> frozenset[str]:
        own = self.change.done if self.change else ()
        return self.facts.done_elsewhere(self.settings).union(self.prefix + path for path in own)

    @cached_property
    def allowance(self) -> Allowance:
        return Allowance(self.session.warehouse.folder, self.settings.check, self.change)

    @property
    def hidden(self) -> tuple[int, ...]:
        return self.session.present.hidden

    @cached_property
    def _hides(self) -> Callable[[str], bool]:
        patterns = self.settings.history.exclude  # the warehouse may not know the latest ones yet
        is_excluded = matcher(patterns) if patterns else lambda _: False
        settings_files = {prefix + FILE_NAME for prefix in self.workspace.roots}
        return lambda path: path in self.done or path in settings_files or bool(is_excluded(path))

    def follow_dismissals(self) -> None:
        """A dismissed warning stays so when one of its files is renamed, in an earlier commit or by the change."""
        check = self.settings.check
        paths = {path for one in check.dismissed for path in (one.path, one.when)}
        if not (gone := [path for path in paths if not self.typed.is_on_disk(path)]):
            return
        self.facts.prepare([self.changed] if self.change else [])
        # `self.typed` would remember these files, and the question may prepare others.
        typed = TypedPaths(self.session.con, self.workspace, from_git=self.record.from_git)
        earlier = {path: typed.renamed(path) or path for path in gone}
        pending = {edit.old_path: edit.path for edit in self.changed.edits} if self.change else {}
        moves = {path: pending.get(now, now) for path, now in earlier.items()}
        check = msgspec.structs.replace(check, dismissed=moved_dismissals(check, lambda path: moves.get(path, path)))
        self.settings = msgspec.structs.replace(self.settings, check=check)

    def pointers(self, question: Question, named: Sequence[tuple[str, int | None]], symbols: Sequence[str]) -> Pointers:
        """Brings the facts up to the tree, and finds what the typed names mean."""
        self.facts.prepare([question], self.typed.existing([name for name, _ in named]))
        read = self.session.finder.reader(self.workspace.repositories, self.hidden, question)
        return resolve(self.session.con, named, symbols, self.typed, read, self.notes)

    def with_rules(self, change: Change | None, prefix: str, rank: Rank, top: int, *, is_check: bool) -> Answer:
        return with_broken_lines(
            change,
            prefix,
            self.allowance.settings,
            rank,
            top=top,
            is_check=is_check,
            roles=self.session.roles,
            pictures=self.session.pictures,
            repositories=self.workspace.repositories,
        )

    def with_places(
        self, question: Question, pointers: Pointers, top: int, lacking: Lacking, *, only_warnings: bool = False
    ) -> Answer:
        if kind_of(question) == "report" and pointers == Pointers():
            return next(self.located([question], top, places=True))
        wanted = Wanted(top, self.allowance.settings, self.allowance.for_models, only_warnings, self._hides, lacking)
        files, places = self.session.finder.answer(question, pointers, self.workspace.repositories, self.hidden, wanted)
        return replace(self.answer(files, top), places=places)

    def only_files(self, questions: Sequence[Question], top: int) -> Iterator[Answer]:
        """For questions of one kind."""
        answerer, kind, settings = self.session.answerer, kind_of(questions[0]), self.settings.check
        if kind == "report":
            return self.located(questions, top, places=False)
        read = self.session.finder.reader(self.workspace.repositories, self.hidden)
        if kind == "subject":
            from coupdate.ranking.described.subjects import best_for_subjects

            ranking = best_for_subjects(answerer, [question.about or "" for question in questions], read, top)
        else:
            ranking = answerer.rank(questions, top, settings)
        return (self.answer(found, top) for found in answerer.explained(questions, ranking, settings, read))

    def located(self, reports: Sequence[Question], top: int, *, places: bool) -> Iterator[Answer]:
        from coupdate.ranking.described.locator import locate

        read = self.session.finder.reader(self.workspace.repositories, self.hidden)
        abouts = [question.about or "" for question in reports]
        for files, lines in locate(self.session.answerer, abouts, read, self._hides, top, places=places):
            yield replace(self.answer(files, top), places=lines)

    def answer(self, found: list[Suggestion], top: int) -> Answer:
        notes, self.notes = [*self.notes, *failures(self.session.warehouse)], []
        kept = [one for one in found if not self._hides(one.path)][:top]
        checked = self.change.checked if self.change else True
        return Answer(kept, checked=checked, notes=notes, repositories=self.workspace.folders)


@contextmanager
def inquire(
    codebase: Codebase, repository: Repository | None = None, change: Change | None = None, *, small: bool = True
) -> Iterator[Inquiry]:
    session = _open(codebase, repository, change, small=small)
    codebase.session = session if codebase.stays_open else None
    try:
        store, record = session.warehouse, session.record or session.warehouse.required_record()
        if change and not record.from_git:
            raise CoupdateError(f"The warehouse in {store.folder} was not built from git. Use `suggest --diff`.")
        workspace = codebase.workspace(record, repository)
        settings = load_joint_settings(store.home(record) if record.is_joint else workspace.root, workspace.roots)
        inquiry = Inquiry(session, record, workspace, change, settings)
        if record.is_joint and (gone := checkouts.missing(store.folder, record, workspace.repositories)):
            inquiry.notes += [*gone, "Files there count as they were at the last build."]
        inquiry.notes += change.notes if change else ()
        with store.explaining_damage():
            inquiry.follow_dismissals()
            yield inquiry
        inquiry.facts.catch_up(inquiry.settings)
    finally:
        if not codebase.stays_open:
            session.close()


def _open(codebase: Codebase, repository: Repository | None, change: Change | None, *, small: bool) -> Session:
    """The open warehouse, unless it was replaced. The first question in a repository indexes it, and learns nothing."""
    session, store = codebase.session, codebase.warehouse
    if session and session.is_current and session.is_small == small and _is_indexed(codebase, session.record):
        return session
    codebase.close()
    if store.exists():
        session = Session(store, small=small)
        if _is_indexed(codebase, session.record):
            return session
        session.close()
    if not _is_indexed(codebase, record := codebase.opened().record()):
        from coupdate.pipeline.request import Request

        note("Indexing the repository first. Later questions are answered at once.")
        here = codebase.workspace(record, repository).here if record and record.is_joint else repository
        start = {here.name: change.start} if here and change and change.start else {}
        is_new = repository and not (record or codebase.listed)
        builder = Codebase(repository.root, warehouse=store) if repository and is_new else codebase
        builder.refresh(Request(stage=Stage.INDEXED, revision=start, runs_analyst=False))
    return Session(store, small=small)


def _is_indexed(codebase: Codebase, record: Record | None) -> bool:
    """A warehouse from before the first commit has no snapshot that later files could be added to."""
    if not (record and record.can_answer):
        return False
    unborn = () if any(record.heads.values()) else codebase.warehouse.repositories(record)
    return not any(repository.resolve("HEAD") for repository in unborn)


def kind_of(question: Question) -> Literal["report", "subject", "change"]:
    if question.given or not question.about:
        return "change"
    return "report" if is_report(question.about) else "subject"


def failures(store: Warehouse) -> list[str]:
    """A background build's failure is told once, so it is taken only for an answer that is about to be given."""
    return [*filter(None, [background.take_failure(store)])]
