"""How a codebase answers questions: facts from the tree, habits from the warehouse, and no wait for a build."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from coupdate.api.codebase import Codebase
from coupdate.api.session import Session
from coupdate.errors import CoupdateError
from coupdate.git import Repository
from coupdate.pipeline import background
from coupdate.progress import note
from coupdate.ranking.answering.allowance import Allowance
from coupdate.ranking.answering.change import Change, branch_start, committed_files, read_change
from coupdate.ranking.answering.done import without_done
from coupdate.ranking.answering.question import Question
from coupdate.ranking.answering.results import Answer, Suggestion
from coupdate.ranking.answering.typed_paths import TypedPaths
from coupdate.ranking.broken.answering import with_cut_lines
from coupdate.ranking.features import QUESTIONS_AT_ONCE
from coupdate.ranking.places.finder import Wanted
from coupdate.ranking.places.pointers import Pointers, resolve, split_lines
from coupdate.settings import FILE_NAME, Settings, load_settings
from coupdate.sources.exclusions import matcher
from coupdate.sources.git import pending
from coupdate.warehouse.database import Connection
from coupdate.warehouse.record import Record, Stage
from coupdate.warehouse.store import Warehouse

_EMPTY_DIFF = "The diff is empty. For a change that is staged, use `git diff HEAD`."
_MOST_HELD_APART = 10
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
        typed = TypedPaths(asking.session.con, asking.root, from_git=asking.record.from_git)
        question = replace(change.question, about=about) if change else Question(diff=diff, about=about)
        named = split_lines(files, typed)
        return _answer(asking, question, typed, named, symbols, top)


def _answer(
    asking: "_Asking",
    question: Question,
    typed: TypedPaths,
    named: Sequence[tuple[str, int | None]],
    symbols: Sequence[str],
    top: int,
) -> Answer:
    """One question, with its places and broken lines. `named` are more files, each as typed and with any line."""
    change, repository = asking.change, asking.repository
    with ThreadPoolExecutor(1) as beside:
        is_begun = bool(question.given or named or symbols)
        committed = beside.submit(committed_files, repository) if repository and is_begun and not change else None
        asking.prepare([question], typed.existing([name for name, _ in named]))
        read = asking.session.finder.reader(asking.repository, asking.hidden, question)
        pointers = resolve(asking.session.con, named, symbols, typed, read, asking.notes)
        if pointers.files or pointers.undefined:
            about = "\n".join(filter(None, [question.about, *pointers.undefined])) or None
            question = replace(question, files=[*question.files, *pointers.files], about=about)
        done = committed.result() if committed else frozenset()

    def rank() -> Answer:
        return without_done(asking.with_places(question, pointers, top + len(done)), done, top)

    if repository and question.edits and not change:
        change = Change(None, question, pending=pending.Pending(repository, untracked=True))
    return with_cut_lines(change, asking.allowance.settings, rank, top=top, is_check=False)


def suggest_each(codebase: Codebase, questions: Iterable[Question], *, top: int) -> Iterator[Answer]:
    """Each answer as if its question were asked alone, except that paths start from the root and are never doubted."""
    for question in questions:
        with _asking(codebase) as asking:
            typed = TypedPaths(asking.session.con, asking.root, from_git=asking.record.from_git)
            named = split_lines([asking.root / path for path in question.files], typed)
            whole = [path for path, (_, line) in zip(question.files, named, strict=True) if line is None]
            pointed = [one for one in named if one[1] is not None]
            answer = _answer(asking, replace(question, files=whole), typed, pointed, (), top)
        yield answer


def suggest_many(codebase: Codebase, questions: Iterable[Question], *, top: int) -> Iterator[Answer]:
    remaining = iter(questions)
    while batch := list(islice(remaining, QUESTIONS_AT_ONCE)):
        with _asking(codebase, small=len(batch) <= _MANY_QUESTIONS) as asking:
            answers: dict[int, Answer] = {}
            for numbers, is_held in asking.groups(batch):
                group = [batch[number] for number in numbers]
                asking.prepare(group, may_be_held=is_held)
                read = asking.session.finder.reader(asking.repository, asking.hidden)
                answered = asking.session.answerer.answer(group, top, asking.settings.check, read)
                answers |= {number: asking.answer(found, top) for number, found in zip(numbers, answered, strict=True)}
        yield from (answers[number] for number in range(len(batch)))


def check(codebase: Codebase, *, staged: bool, base: str | None, top: int) -> Answer:
    repository = codebase.checkout()
    change = read_change(repository, staged=staged, base=base)
    if not (change.start and change.question.given):
        return _unasked(codebase, change, top, is_check=True)
    with _asking(codebase, repository, change) as asking:

        def rank() -> Answer:
            asking.prepare([change.question])
            return asking.with_places(change.question, Pointers(), top, only_warnings=True)

        answer = with_cut_lines(change, asking.allowance.settings, rank, top=top, is_check=True)
        asking.allowance.note(is_warned=bool(answer.places or answer.suggestions))
        return answer


def _unasked(codebase: Codebase, change: Change, top: int, *, is_check: bool) -> Answer:
    """The ranker is not asked about a mass edit, but what that breaks is still looked for."""

    def unranked() -> Answer:
        return Answer(checked=change.checked, notes=[*change.notes, *_failures(codebase.warehouse)])

    if not (change.pending and change.whole_since):
        return unranked()
    settings = load_settings(change.pending.repository.root).check
    return with_cut_lines(change, settings, unranked, top=top, is_check=is_check)


def _failures(store: Warehouse) -> list[str]:
    """A background build's failure is told once, so it is taken only for an answer that is about to be given."""
    return [*filter(None, [background.take_failure(store)])]


@contextmanager
def at_present(codebase: Codebase) -> Iterator[Connection]:
    """A connection on which files go by their paths in the tree, as they do in an answer."""
    with _asking(codebase) as asking:
        asking.prepare([])
        yield asking.session.con


@dataclass
class _Asking:
    session: Session
    record: Record
    root: Path
    repository: Repository | None
    change: Change | None  # if git gave the question
    settings: Settings
    notes: list[str] = field(default_factory=list)
    commit: str | None = None  # whose tree the facts came from

    @property
    def done(self) -> frozenset[str]:
        return self.change.done if self.change else frozenset()

    @cached_property
    def allowance(self) -> Allowance:
        return Allowance(self.session.warehouse.folder, self.settings.check, self.change)

    @cached_property
    def _head(self) -> str | None:
        """On a branch that has no commit yet, the tree is compared with the warehouse's."""
        commits = (self.repository.resolve(name) for name in ("HEAD", self.record.head) if self.repository and name)
        return next(filter(None, commits), None)

    def groups(self, questions: Sequence[Question]) -> list[tuple[list[int], bool]]:
        """The numbers of the questions that one `prepare` suits, and whether history already holds their diffs.

        Such a diff needs a `prepare` of its own, which takes as long as fifty answers. Many of them share one, as if
        they were one change.
        """

        def is_held(question: Question) -> bool:
            if not (self.repository and self._head and question.edits):
                return False
            present = self.session.present(self.repository)
            start = present.start_of(question.edits, self._head)
            return start != self._head or bool(present.change_updates(start, question.given))

        held = [number for number, question in enumerate(questions) if is_held(question)]
        others = sorted(set(range(len(questions))).difference(held))
        apart = [[number] for number in held] if len(held) <= _MOST_HELD_APART else [held]
        return [(others, False)] * bool(others) + [(numbers, True) for numbers in apart]

    @property
    def hidden(self) -> tuple[int, ...]:
        return self.session.present(self.repository).hidden if self.repository else ()

    def prepare(self, questions: Sequence[Question], named: Sequence[str] = (), *, may_be_held: bool = True) -> None:
        """Bring the facts up to the tree. A file that a diff edits counts as it was before the edit, as in training."""
        if self.repository is None:
            return
        present = self.session.present(self.repository)
        if self.change and self.change.start:  # its diff holds all else that differs
            self.commit = self.change.start
            present.show(self.commit, {})
            present.hide_change(self.commit, self.change.question.given)
        elif head := self._head:
            self.commit = head
            edits = [edit for question in questions for edit in question.edits]
            edited = {path for edit in edits for path in (edit.path, edit.old_path)}
            dirty = {} if self.repository.is_bare else pending.dirty_paths(self.repository, head)
            # An untracked file is more often a log or a saved diff than code, so it counts only where it is named.
            dirty = dict.fromkeys(named) | dirty
            start = present.start_of(edits, head) if edits and may_be_held else None
            present.show(head, {path: old for path, old in dirty.items() if not edited & {path, old}}, start, edited)
            present.hide_change(start, [path for question in questions for path in question.given] if start else ())

    def catch_up(self) -> None:
        """Have the habits follow in the background, as far as the branch's start: its own commits are the change."""
        if not background.is_enabled(self.settings):
            return
        revision = self.commit
        if self.repository and revision and not self.change and revision != self.record.head:
            revision = branch_start(self.repository, revision)
        background.catch_up(
            self.session.warehouse, self.record, {self.repository: revision} if self.repository else {}, self.settings
        )

    @cached_property
    def _hides(self) -> Callable[[str], bool]:
        patterns = self.settings.history.exclude  # the warehouse may not know the latest ones yet
        is_excluded = matcher(patterns) if patterns else lambda _: False
        return lambda path: path in self.done or path == FILE_NAME or bool(is_excluded(path))

    def with_places(self, question: Question, pointers: Pointers, top: int, *, only_warnings: bool = False) -> Answer:
        wanted = Wanted(top, self.allowance.settings, self.allowance.for_models, only_warnings, self._hides)
        files, places = self.session.finder.answer(question, pointers, self.repository, self.hidden, wanted)
        return replace(self.answer(files, top), places=places)

    def answer(self, found: list[Suggestion], top: int) -> Answer:
        notes, self.notes = [*self.notes, *_failures(self.session.warehouse)], []
        kept = [one for one in found if not self._hides(one.path)][:top]
        return Answer(kept, checked=self.change.checked if self.change else True, notes=notes)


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
        repository = repository or (codebase.tree(record) if record.from_git else None)
        root = repository.root if repository else store.home(record)
        asking = _Asking(session, record, root, repository, change, load_settings(root))
        asking.notes += change.notes if change else ()
        with store.explaining_damage():
            yield asking
        asking.catch_up()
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
        start = change.start if change and change.start else "HEAD"
        builder = Codebase(repository.root, warehouse=store) if repository and not record else codebase
        builder.refresh(Request(stage=Stage.INDEXED, revision=start, runs_analyst=False))
    return Session(store, small=small)


def _is_indexed(codebase: Codebase, record: Record | None) -> bool:
    """A warehouse from before the first commit has no snapshot that later files could be added to."""
    if not (record and record.can_answer):
        return False
    repository = None if record.head else codebase.warehouse.repository(record)
    return not (repository and repository.resolve("HEAD"))
