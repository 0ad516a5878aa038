"""A question, and how questions get into the tables that the feature SQL reads."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import BinaryIO

from coupdate.errors import CoupdateError
from coupdate.sources import diffs
from coupdate.sources.text import decode, read_bounded
from coupdate.warehouse.database import Connection, create_temporary

MAX_FILES = 5_000
MAX_DIFF_BYTES = 200 << 20

_LAYOUTS = {
    "questions": {"as_of": "int", "about": "text"},
    "question_files": dict(zip(diffs.FILE_COLUMNS, ("text", "int", "int", "int", "int", "bool"), strict=True)),
    "question_terms": dict(zip(diffs.TERM_COLUMNS, ("text",) * 2 + ("int",) * 3 + ("bool",) * 4, strict=True)),
    "question_lines": dict(zip(diffs.LINE_COLUMNS, ("text", "bigint", "text"), strict=True)),
}


@dataclass(frozen=True)
class Question:
    """Any of: changed files (paths from the repository's root), their unified diff, and a description."""

    files: Sequence[str] = ()
    diff: str | None = None
    about: str | None = None

    def diff_lines(self) -> list[str]:
        text = encodable(self.diff or "")
        return text.split("\n") if "\n" in text.rstrip() else text.rstrip("\n").split("\r")

    @cached_property
    def edits(self) -> list[diffs.Edit]:
        if len(self.diff or "") > MAX_DIFF_BYTES:
            raise CoupdateError(f"The diff is larger than the limit of {MAX_DIFF_BYTES >> 20} MiB.")
        edits = diffs.read_diff(lines := self.diff_lines())
        _refuse_other_kinds(lines, edits)
        return edits

    @cached_property
    def given(self) -> list[str]:
        """The files that are already part of the change. A renamed one goes by its earlier path."""
        if isinstance(self.files, str):
            raise TypeError("`files` is a list of paths, not one path")
        before = {edit.path: edit.old_path for edit in self.edits}
        named = (posixpath.normpath(encodable(path)) for path in self.files if path)
        paths = list(dict.fromkeys([*(before.get(path, path) for path in named), *before.values()]))
        if len(paths) > MAX_FILES:
            raise CoupdateError(f"The question names {len(paths):,} files, and the limit is {MAX_FILES:,}.")
        return paths

    @cached_property
    def changed(self) -> frozenset[str]:
        """The given files, by their earlier paths and by their new ones."""
        return frozenset([*self.given, *(edit.path for edit in self.edits)])


def _refuse_other_kinds(lines: list[str], edits: list[diffs.Edit]) -> None:
    """Some diffs look unified, and would be read as another change than the one they show."""
    starts = [line for line in lines if line.startswith(("diff --c", "commit ", "Merge: "))]
    against_parents = [found[1] for line in starts if (found := re.match(r"commit (\w+) \(from \w+\)", line))]
    if (
        any(line.startswith(("diff --cc ", "diff --combined ")) for line in starts)
        or len(set(against_parents)) < len(against_parents)
        or (not edits and any(line.startswith("Merge: ") for line in starts))
    ):
        raise CoupdateError(
            "This is the diff of a merge against several parents. Compare with one: `git show --first-parent`, "
            "or during a conflict `git diff HEAD`."
        )
    if any(edit.is_word_diff for edit in edits):
        raise CoupdateError("This is a diff of words. Give a diff of lines: leave out `--word-diff`.")
    if not edits and any(map(str.strip, lines)):
        raise CoupdateError(
            "The diff names no file. Give a unified diff without colours, as `git diff` prints to a pipe."
        )


def encodable(text: str) -> str:
    """Spell out the bytes of an argument that were not UTF-8, as the git reader does."""
    try:
        return text.encode(errors="surrogateescape").decode(errors="backslashreplace")
    except UnicodeEncodeError:  # half a surrogate pair, from JSON
        return text.encode(errors="replace").decode()


def read_text(file: BinaryIO) -> str:
    """A diff as UTF-8, or as the UTF-16 that PowerShell's `>` writes."""
    content = read_bounded(file, MAX_DIFF_BYTES)
    if len(content) > MAX_DIFF_BYTES:
        raise CoupdateError(f"The input is larger than the limit of {MAX_DIFF_BYTES >> 20} MiB.")
    return decode(content)


def stage(con: Connection, questions: Sequence[Question], as_of: int) -> None:
    """Put the questions, numbered from 0, in temporary tables that stand in front of the training questions."""
    rows: dict[str, list[tuple[object, ...]]] = {table: [] for table in _LAYOUTS}
    for number, question in enumerate(questions):
        rows["questions"].append((number, as_of, encodable((question.about or "").strip()) or None))
        edits = diffs.by_old_path(question.edits)
        for path in question.given:
            if edit := edits.get(path):
                rows["question_files"].append((number, *edit.file_row()))
                rows["question_terms"] += [(number, *row) for row in edit.term_rows()]
                rows["question_lines"] += [(number, *row) for row in edit.line_rows()]
            else:
                rows["question_files"].append((number, path, None, None, None, None, None))
    for table, layout in _LAYOUTS.items():
        create_temporary(con, table, {"question_id": "int", **layout}, list(zip(*rows[table], strict=True)))
