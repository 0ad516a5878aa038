"""The kinds of question that a codebase answers: one, a batch, a check, or one that a caller goes on to explore."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from coupdate.api.checkouts import with_broken_lines
from coupdate.api.codebase import Codebase
from coupdate.api.inquiry import Inquiry, failures, inquire, kind_of
from coupdate.errors import CoupdateError
from coupdate.git import Repository
from coupdate.ranking.answering.change import Change, read_change
from coupdate.ranking.answering.diff_paths import with_paths
from coupdate.ranking.answering.question import Question
from coupdate.ranking.answering.results import Answer, Lacking
from coupdate.ranking.answering.workspace import Workspace
from coupdate.ranking.features import QUESTIONS_AT_ONCE
from coupdate.ranking.places.pointers import Pointers, split_lines
from coupdate.settings import load_settings
from coupdate.sources.git import pending
from coupdate.warehouse.database import Connection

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

    with inquire(codebase, repository, change) as inquiry:
        if issue is not None:
            from coupdate.issues.tracked import find_issue

            found = find_issue(inquiry.session.con, issue)
            about = "\n".join(filter(None, [about, found.title, found.body]))
        question = replace(inquiry.changed if change else inquiry.workspace.placed(Question(diff=diff)), about=about)
        named = split_lines(files, inquiry.typed)
        return _answer(inquiry, question, named, symbols, top)


def _answer(
    inquiry: Inquiry,
    question: Question,
    named: Sequence[tuple[str, int | None]],
    symbols: Sequence[str],
    top: int,
) -> Answer:
    """One question, with its places and broken lines. `named` are more files, each as typed and with any line."""
    change, prefix, repositories = inquiry.change, inquiry.prefix, inquiry.workspace.repositories
    pointers = inquiry.pointers(question, named, symbols)
    if pointers.files or pointers.undefined:
        about = "\n".join(filter(None, [question.about, *pointers.undefined])) or None
        question = replace(question, files=[*question.files, *pointers.files], about=about)

    edited = {repositories.holding(edit.path) for edit in question.edits}
    if not change and len(edited) == 1 and (repository := edited.pop()):
        prefix = repository.prefix
        own = with_paths(question, lambda path: path.removeprefix(prefix))
        change = Change(None, own, pending=pending.Pending(repository, untracked=True))
    return inquiry.with_rules(
        change, prefix, partial(inquiry.with_places, question, pointers, top), top, is_check=False
    )


def suggest_each(codebase: Codebase, questions: Iterable[Question], *, top: int) -> Iterator[Answer]:
    """Each answer as if its question were asked alone, except that paths start from the root and are never doubted."""
    for question in questions:
        with inquire(codebase) as inquiry:
            placed = inquiry.workspace.placed(question)
            named = split_lines([*map(inquiry.workspace.file, placed.files)], inquiry.typed)
            whole = [path for path, (_, line) in zip(placed.files, named, strict=True) if line is None]
            pointed = [one for one in named if one[1] is not None]
            asked = replace(placed, files=whole)
            if not all(map(inquiry.typed.is_on_disk, whole)):
                inquiry.facts.prepare([asked])
                asked, notes = _after_renames(inquiry, asked)
                inquiry.notes += notes
            answer = _answer(inquiry, asked, pointed, (), top)
        yield answer


def suggest_many(codebase: Codebase, questions: Iterable[Question], *, top: int) -> Iterator[Answer]:
    remaining = iter(questions)
    while batch := list(islice(remaining, QUESTIONS_AT_ONCE)):
        with inquire(codebase, small=len(batch) <= _MANY_QUESTIONS) as inquiry:
            answers: dict[int, Answer] = {}
            batch = [*map(inquiry.workspace.placed, batch)]
            for numbers, is_held in inquiry.facts.groups(batch):
                group = [batch[number] for number in numbers]
                inquiry.facts.prepare(group, may_be_held=is_held)
                notes = {}
                for number in numbers:
                    batch[number], notes[number] = _after_renames(inquiry, batch[number])
                for kind in dict.fromkeys(map(kind_of, group)):
                    alike = [number for number in numbers if kind_of(batch[number]) == kind]
                    found = inquiry.only_files([batch[number] for number in alike], top)
                    for number, answer in zip(alike, found, strict=True):
                        answers[number] = replace(answer, notes=[*answer.notes, *notes[number]])
        yield from (answers[number] for number in range(len(batch)))


def _after_renames(inquiry: Inquiry, question: Question) -> tuple[Question, list[str]]:
    """The question with the present path of each file, and a note for each that differs. A diff keeps its own."""
    edited = {edit.path for edit in question.edits}
    moves = {path: now for path in question.files if path not in edited and (now := inquiry.typed.renamed(path))}
    if not moves:
        return question, []
    files = [moves.get(path, path) for path in question.files]
    return replace(question, files=files), [f"{path} is now {now}." for path, now in moves.items()]


def check(codebase: Codebase, *, staged: bool, base: str | None, top: int) -> Answer:
    repository = codebase.checkout()
    change = read_change(repository, staged=staged, base=base)
    if not (change.start and change.question.given):
        return _unasked(codebase, change, top, is_check=True)
    with inquire(codebase, repository, change) as inquiry:

        def rank(lacking: Lacking) -> Answer:
            inquiry.facts.prepare([inquiry.changed])
            return inquiry.with_places(inquiry.changed, Pointers(), top, lacking, only_warnings=True)

        answer = inquiry.with_rules(change, inquiry.prefix, rank, top, is_check=True)
        inquiry.allowance.note(is_warned=bool(answer.places or answer.suggestions))
        return answer


def _unasked(codebase: Codebase, change: Change, top: int, *, is_check: bool) -> Answer:
    """The ranker is not asked about a mass edit, but what that breaks is still looked for."""

    def unranked(_: Lacking = set) -> Answer:
        return Answer(checked=change.checked, notes=[*change.notes, *failures(codebase.warehouse)])

    if not (change.pending and change.whole_since):
        return unranked()
    settings, prefix, folders = load_settings(change.pending.repository.root), "", {}
    if (record := codebase.warehouse.record()) and record.is_joint:
        workspace = codebase.workspace(record, change.pending.repository)
        settings, folders = codebase.warehouse.settings(), workspace.folders
        prefix = workspace.here.prefix if workspace.here else ""
    found = with_broken_lines(change, prefix, settings.check, unranked, top=top, is_check=is_check)
    return replace(found, repositories=folders)


@contextmanager
def at_present(codebase: Codebase) -> Iterator[Connection]:
    """A connection on which files go by their paths in the tree, as they do in an answer."""
    with inquire(codebase) as inquiry:
        inquiry.facts.prepare([])
        yield inquiry.session.con


@contextmanager
def as_asked(
    codebase: Codebase, files: Sequence[str], diff: str | None
) -> Iterator[tuple[Connection, Question, tuple[int, ...]]]:
    """The connection and the question as `suggest` has them, and the updates that it takes for the change itself."""
    repository = None if files or diff else codebase.checkout()
    change = read_change(repository, staged=False, base=None) if repository else None
    with inquire(codebase, repository, change) as inquiry:
        question = inquiry.changed if change else inquiry.workspace.placed(Question(diff=diff))
        pointers = inquiry.pointers(question, split_lines(files, inquiry.typed), ())
        yield inquiry.session.con, replace(question, files=pointers.files), inquiry.hidden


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
    with inquire(codebase, repository, change) as inquiry:
        con, notes = inquiry.session.con, list[str]()
        question, named = inquiry.changed if change else Question(), split_lines(files, inquiry.typed)
        answer = _answer(inquiry, question, named, (), top) if question.given or named else Answer()
        if change and change.whole_since:
            question = with_paths(change.whole(), lambda path: inquiry.prefix + path)
        named = [(inquiry.typed.resolve([name], notes)[0], line) for name, line in named]
        yield Explored(con, inquiry.workspace, inquiry.record.heads, question, named, answer, notes)
