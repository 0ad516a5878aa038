"""How a codebase answers questions: facts from the tree, habits from the warehouse, and no wait for a build."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Literal

from coupdate.api.checkouts import with_broken_lines
from coupdate.api.codebase import Codebase
from coupdate.api.facts import Facts
from coupdate.api.session import Session
from coupdate.errors import CoupdateError
from coupdate.git import Repository
from coupdate.pipeline import background
from coupdate.progress import note
from coupdate.ranking.answering.allowance import Allowance
from coupdate.ranking.answering.change import Change, read_change
from coupdate.ranking.answering.diff_paths import with_paths
from coupdate.ranking.answering.question import Question
from coupdate.ranking.answering.results import Answer, Lacking, Suggestion
from coupdate.ranking.answering.typed_paths import TypedPaths
from coupdate.ranking.answering.workspace import Workspace
from coupdate.ranking.broken.answering import Rank
from coupdate.ranking.described.reading import is_report
from coupdate.ranking.features import QUESTIONS_AT_ONCE
from coupdate.ranking.places.finder import Wanted
from coupdate.ranking.places.pointers import Pointers, resolve, split_lines
from coupdate.settings import FILE_NAME, Settings, load_settings
from coupdate.settings.joint import load_joint_settings
from coupdate.sources.exclusions import matcher
from coupdate.sources.git import pending
from coupdate.warehouse import checkouts
from coupdate.warehouse.database import Connection
from coupdate.warehouse.record import Record, Stage
from coupdate.warehouse.store import Warehouse

_EMPTY_DIFF = "The diff is empty. For a change that is staged, use `git diff HEAD`."
_MANY_QUESTIONS = 20  # with more than these, DuckDB's threads pay for their start


def suggest(
    codebase: Codebase,
    files: Sequence[str | Path],
    *,
    symbols: Sequence[str],
    diff: str | None,
    about: str | None,
    issue: str | None,
    staged: bool,
    base: str | None,
    top: int,
) -> Answer:
    if isinstance(files, str | Path):
        files = [files]
    symbols = [symbols] if isinstance(symbols, str) else symbols
    has_text = bool(symbols or issue or (about or "").strip())
    if diff is not None and not (files or has_text or diff.strip()):
        raise CoupdateError(_EMPTY_DIFF)
    change, repository = None, None
    if staged or base is not None or not (files or diff or has_text):
        if diff is not None:
            raise CoupdateError("Give either a diff, or --staged or --base to read one from git.")
        repository = codebase.checkout()
        change = read_change(repository, staged=staged, base=base)
        if not (change.question.given or files or has_text):
            return _unasked(codebase, change, top, is_check=False)

    with _asking(codebase, repository, change) as asking:
        if issue is not None:
            from coupdate.issues.tracked import find_issue

            found = find_issue(asking.session.con, issue)
            about = "\n".join(filter(None, [about, found.title, found.body]))
        question = replace(asking.changed if change else asking.workspace.placed(Question(diff=diff)), about=about)
        named = split_lines(files, asking.typed)
        return _answer(asking, question, named, symbols, top)


def _answer(
    asking: "_Asking",
    question: Question,
    named: Sequence[tuple[str, int | None]],
    symbols: Sequence[str],
    top: int,
) -> Answer:
    """One question, with its places and broken lines. `named` are more files, each as typed and with any line."""
    change, prefix, repositories = asking.change, asking.prefix, asking.workspace.repositories
    pointers = asking.pointers(question, named, symbols)
    if pointers.files or pointers.undefined:
        about = "\n".join(filter(None, [question.about, *pointers.undefined])) or None
        question = replace(question, files=[*question.files, *pointers.files], about=about)

    edited = {repositories.holding(edit.path) for edit in question.edits}
    if not change and len(edited) == 1 and (repository := edited.pop()):
        prefix = repository.prefix
        own = with_paths(question, lambda path: path.removeprefix(prefix))
        change = Change(None, own, pending=pending.Pending(repository, untracked=True))
    return asking.with_rules(change, prefix, partial(asking.with_places, question, pointers, top), top, is_check=False)


def suggest_each(codebase: Codebase, questions: Iterable[Question], *, top: int) -> Iterator[Answer]:
    """Each answer as if its question were asked alone, except that paths start from the root and are never doubted."""
    for question in questions:
        with _asking(codebase) as asking:
            placed = asking.workspace.placed(question)
            named = split_lines([*map(asking.workspace.file, placed.files)], asking.typed)
            whole = [path for path, (_, line) in zip(placed.files, named, strict=True) if line is None]
            pointed = [one for one in named if one[1] is not None]
            answer = _answer(asking, replace(placed, files=whole), pointed, (), top)
        yield answer


def suggest_many(codebase: Codebase, questions: Iterable[Question], *, top: int) -> Iterator[Answer]:
    remaining = iter(questions)
    while batch := list(islice(remaining, QUESTIONS_AT_ONCE)):
        with _asking(codebase, small=len(batch) <= _MANY_QUESTIONS) as asking:
            answers: dict[int, Answer] = {}
            batch = [*map(asking.workspace.placed, batch)]
            for numbers, is_held in asking.facts.groups(batch):
                group = [batch[number] for number in numbers]
                asking.facts.prepare(group, may_be_held=is_held)
                for kind in dict.fromkeys(map(_kind, group)):
                    alike = [number for number in numbers if _kind(batch[number]) == kind]
                    answers |= zip(alike, asking.only_files([batch[number] for number in alike], top), strict=True)
        yield from (answers[number] for number in range(len(batch)))


def _kind(question: Question) -> Literal["report", "subject", "change"]:
    if question.given or not question.about:
        return "change"
    return "report" if is_report(question.about) else "subject"


def check(codebase: Codebase, *, staged: bool, base: str | None, top: int) -> Answer:
    repository = codebase.checkout()
    change = read_change(repository, staged=staged, base=base)
    if not (change.start and change.question.given):
        return _unasked(codebase, change, top, is_check=True)
    with _asking(codebase, repository, change) as asking:

        def rank(lacking: Lacking) -> Answer:
            asking.facts.prepare([asking.changed])
            return asking.with_places(asking.changed, Pointers(), top, lacking, only_warnings=True)

        answer = asking.with_rules(change, asking.prefix, rank, top, is_check=True)
        asking.allowance.note(is_warned=bool(answer.places or answer.suggestions))
        return answer


def _unasked(codebase: Codebase, change: Change, top: int, *, is_check: bool) -> Answer:
    """The ranker is not asked about a mass edit, but what that breaks is still looked for."""

    def unranked(_: Lacking = set) -> Answer:
        return Answer(checked=change.checked, notes=[*change.notes, *_failures(codebase.warehouse)])

    if not (change.pending and change.whole_since):
        return unranked()
    settings, prefix, folders = load_settings(change.pending.repository.root), "", {}
    if (record := codebase.warehouse.record()) and record.is_joint:
        workspace = codebase.workspace(record, change.pending.repository)
        settings, folders = codebase.warehouse.settings(), workspace.folders
        prefix = workspace.here.prefix if workspace.here else ""
    found = with_broken_lines(change, prefix, settings.check, unranked, top=top, is_check=is_check)
    return replace(found, repositories=folders)


def _failures(store: Warehouse) -> list[str]:
    """A background build's failure is told once, so it is taken only for an answer that is about to be given."""
    return [*filter(None, [background.take_failure(store)])]


@contextmanager
def at_present(codebase: Codebase) -> Iterator[Connection]:
    """A connection on which files go by their paths in the tree, as they do in an answer."""
    with _asking(codebase) as asking:
        asking.facts.prepare([])
        yield asking.session.con


@contextmanager
def as_asked(
    codebase: Codebase, files: Sequence[str], diff: str | None
) -> Iterator[tuple[Connection, Question, tuple[int, ...]]]:
    """The connection and the question as `suggest` has them, and the updates that it takes for the change itself."""
    repository = None if files or diff else codebase.checkout()
    change = read_change(repository, staged=False, base=None) if repository else None
    with _asking(codebase, repository, change) as asking:
        question = asking.changed if change else asking.workspace.placed(Question(diff=diff))
        pointers = asking.pointers(question, split_lines(files, asking.typed), ())
        yield asking.session.con, replace(question, files=pointers.files), asking.hidden


@dataclass(frozen=True)
class Explored:
    """A change and what is suggested for it, with the warehouse's paths."""

    con: Connection
    workspace: Workspace
    heads: dict[str, str | None]  # the commit of each repository that the warehouse holds
    question: Question  # all of git's change, also of a mass edit
    named: list[tuple[str, int | None]]  # more files, each with any line
    answer: Answer
    notes: list[str]  # on those files


@contextmanager
def exploring(
    codebase: Codebase, repository: Repository | None, change: Change | None, files: Sequence[str | Path], top: int
) -> Iterator[Explored]:
    """`suggest`, for a caller that goes on to ask the warehouse more."""
    with _asking(codebase, repository, change) as asking:
        con, notes = asking.session.con, list[str]()
        question, named = asking.changed if change else Question(), split_lines(files, asking.typed)
        answer = _answer(asking, question, named, (), top) if question.given or named else Answer()
        if change and change.whole_since:
            question = with_paths(change.whole(), lambda path: asking.prefix + path)
        named = [(asking.typed.resolve([name], notes)[0], line) for name, line in named]
        yield Explored(con, asking.workspace, asking.record.heads, question, named, answer, notes)


@dataclass
class _Asking:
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
        if _kind(question) == "report" and pointers == Pointers():
            return next(self.located([question], top, places=True))
        wanted = Wanted(top, self.allowance.settings, self.allowance.for_models, only_warnings, self._hides, lacking)
        files, places = self.session.finder.answer(question, pointers, self.workspace.repositories, self.hidden, wanted)
        return replace(self.answer(files, top), places=places)

    def only_files(self, questions: Sequence[Question], top: int) -> Iterator[Answer]:
        """For questions of one kind."""
        answerer, kind, settings = self.session.answerer, _kind(questions[0]), self.settings.check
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
        notes, self.notes = [*self.notes, *_failures(self.session.warehouse)], []
        kept = [one for one in found if not self._hides(one.path)][:top]
        checked = self.change.checked if self.change else True
        return Answer(kept, checked=checked, notes=notes, repositories=self.workspace.folders)


@contextmanager
def _asking(
    codebase: Codebase, repository: Repository | None = None, change: Change | None = None, *, small: bool = True
) -> Iterator[_Asking]:
    session = _open(codebase, repository, change, small=small)
    codebase.session = session if codebase.stays_open else None
    try:
        store, record = session.warehouse, session.record or session.warehouse.required_record()
        if change and not record.from_git:
            raise CoupdateError(f"The warehouse in {store.folder} was not built from git. Use `suggest --diff`.")
        workspace = codebase.workspace(record, repository)
        settings = load_joint_settings(store.home(record) if record.is_joint else workspace.root, workspace.roots)
        asking = _Asking(session, record, workspace, change, settings)
        if record.is_joint and (gone := checkouts.missing(store.folder, record, workspace.repositories)):
            asking.notes += [*gone, "Files there count as they were at the last build."]
        asking.notes += change.notes if change else ()
        with store.explaining_damage():
            yield asking
        asking.facts.catch_up(asking.settings)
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
