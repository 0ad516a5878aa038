"""Finds a diff's files in the repository, when its paths start from some other folder than the root."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from coupdate.errors import CoupdateError
from coupdate.git import Repository, process
from coupdate.git.process import quote
from coupdate.progress import note
from coupdate.ranking.answering.question import Question
from coupdate.sources.diffs import Edit, git_header
from coupdate.sources.text import decode

_FILES_COMPARED = 8
_LINES_COMPARED = 12
_LARGEST_FILE = 4 << 20


@dataclass(frozen=True, order=True)
class _Shift:
    """What `patch -p DROP -d FOLDER` does to a path."""

    drop: int = 0
    folder: str = ""

    def of(self, path: str) -> str:
        return posixpath.join(self.folder, "/".join(path.split("/")[self.drop :]))


class DiffPaths:
    def __init__(
        self, find_root: Callable[[], Path], folder: Path, is_elsewhere: Callable[[str], bool] = lambda _: False
    ) -> None:
        """`folder` is where the user is, and so where the diff was most likely made.

        A path `is_elsewhere` if it names a file in another of the warehouse's repositories.
        """
        self._find_root, self.folder, self._is_elsewhere = find_root, folder.resolve(), is_elsewhere
        self._is_batch = False  # whose paths are promised to start from the root, so a doubt is no reason to stop
        self.fault: CoupdateError | None = None

    @cached_property
    def root(self) -> Path:
        return self._find_root().resolve()

    @cached_property
    def _here(self) -> _Shift:
        return _Shift(0, self.folder.relative_to(self.root).as_posix() if self.root in self.folder.parents else "")

    def from_root(self, question: Question) -> Question:
        """The same question, with a diff whose paths start from the root."""
        edits = question.edits
        if not edits:
            return question
        if any(edit.written for edit in edits) and "\nOnly in " in f"\n{question.diff}":
            note('The files that the diff lists as "Only in" are left out of the change. `diff -N` includes them.')
        named = [self._named(edit) for edit in edits]
        shift = self._shift(edits, is_needed=not all(named))
        moved = [
            replace(edit, path=path or shift.of(edit.path), old_path=path or shift.of(edit.old_path))
            for edit, path in zip(edits, named, strict=True)
        ]
        if outside := next((edit.path for edit in moved if _is_outside(edit.path)), None):
            raise CoupdateError(f"The diff names {outside}, which is no file of {self.root}. Make the diff there.")
        return _with_edits(question, moved)

    def each_from_root(self, questions: Iterable[Question]) -> Iterator[Question]:
        """Stops at the first `fault`, so that the questions before it can still be answered."""
        self._is_batch = True
        try:
            yield from map(self.from_root, questions)
        except CoupdateError as error:
            self.fault = error

    @cached_property
    def _tracked(self) -> dict[str, list[str]]:
        """The paths in the index and in HEAD, by their last part."""
        by_name = defaultdict(list)
        if repository := Repository.find(self.root):
            head = repository.resolve("HEAD")
            listing = ("ls-files", "-z", *([f"--with-tree={head}"] if head else []))
            for path in dict.fromkeys(repository.git(*listing).split("\0")[:-1]):
                by_name[posixpath.basename(path)].append(path)
        return dict(by_name)

    def _is_tracked(self, path: str) -> bool:
        return path in self._tracked.get(posixpath.basename(path), ())

    def _named(self, edit: Edit) -> str | None:
        """The tracked file that one side of the diff leads to, as `src/a.c` does in `diff -u /tmp/a.c src/a.c`."""
        if len(set(edit.written)) == 1 and not _is_outside(edit.path):
            return None
        for name in edit.written:
            folder, last = os.path.split(name)
            with suppress(OSError, ValueError):
                path = (Path(os.path.realpath(self.folder / folder)) / last).relative_to(self.root).as_posix()
                if self._is_tracked(path) and self._fit(replace(edit, path=path, old_path=path), _Shift()) > 1.5:
                    return path
        return None

    def _shift(self, edits: list[Edit], *, is_needed: bool) -> _Shift:
        """The one shift under which the diff's lines are best found in the files."""
        sample = sorted(edits, key=lambda edit: edit.is_new)[:_FILES_COMPARED]
        likely = list(dict.fromkeys([_Shift(), self._here]))
        scores = {shift: sum(self._fit(edit, shift) for edit in sample) for shift in likely}
        best = max(likely, key=scores.__getitem__)
        if not is_needed or scores[best] > 1.5 * len(sample):
            return best
        if not scores[best] and self._is_elsewhere(sample[0].old_path):
            return _Shift()

        # Another place must show the diff's lines: an old diff may simply name a file that is gone.
        others = {shift for edit in sample for shift in self._shifts(edit)} - {*likely}
        others = {shift for shift in others if not shift.drop or self._may_cut(sample, shift)}
        least = 2 if scores[best] else 1.6
        rivals = {shift: sum(fit for edit in sample if (fit := self._fit(edit, shift)) >= least) for shift in others}
        top = max(rivals.values(), default=0)
        if top <= scores[best] + 0.5:
            if not scores[best] and self._tracked and not sample[0].is_new and not _is_outside(sample[0].path):
                note(f"The diff names {sample[0].path}, which is no file of {self.root}. Do its paths start there?")
            return best
        places = {tuple(shift.of(edit.path) for edit in sample): shift for shift in others if rivals[shift] == top}
        fewest = min(shift.drop for shift in places.values())
        chosen, *equal = sorted((paths, shift) for paths, shift in places.items() if shift.drop == fewest)
        if equal and (scores[best] or self._is_batch):
            return best
        if equal:
            raise CoupdateError(
                f"The diff's paths do not start from the repository's root, and {sample[0].path} may be "
                f"{chosen[0][0]} or {equal[0][0][0]}. Make the diff from the root, without `--relative`."
            )
        return chosen[1]

    def _may_cut(self, edits: list[Edit], shift: _Shift) -> bool:
        """After git's own `a/`, leading folders are cut only if a blob id proves the file.

        Otherwise a file of another branch, `extra/pom.xml`, would pass for a namesake with the same boilerplate.
        """
        if any(edit.written for edit in edits):
            return True
        for edit in edits:
            path = shift.of(edit.old_path)
            if edit.blob_ids and self._is_tracked(path) and path.isprintable():
                asked = [f"HEAD:{path}", f":0:{path}"]
                held = process.run(self.root, "cat-file", "--batch-check", lines=asked).decode().splitlines()
                if any(line.startswith(edit.blob_ids) for line in held):
                    return True
        return False

    def _shifts(self, edit: Edit) -> Iterator[_Shift]:
        """The shifts that lead to a file. A new or deleted copy must not be taken for its original."""
        parts = edit.old_path.split("/")
        for drop in range(1 if (edit.is_new or edit.is_deleted) and not edit.written else len(parts)):
            end = "/".join(parts[drop:])
            if _is_outside(end):
                continue
            yield _Shift(drop)
            for path in self._tracked.get(parts[-1], ()):
                if path.endswith(f"/{end}"):
                    yield _Shift(drop, path.removesuffix(f"/{end}"))

    def _fit(self, edit: Edit, shift: _Shift) -> float:
        """0 if the file is not there. Else 1, and up to 1 more as it holds the lines from before or after the edit."""
        paths = [path for path in dict.fromkeys(map(shift.of, (edit.path, edit.old_path))) if not _is_outside(path)]
        file = next((self.root / path for path in paths if os.path.lexists(self.root / path)), None)
        if file is None:
            if not any(map(self._is_tracked, paths)):
                return 0
            return 2 if edit.is_deleted else 1
        sides = [_telling(edit.added, edit.context), _telling(edit.removed, edit.context)]
        if not any(sides):
            return 1 if edit.is_new else 1.6
        text = self._text(file)
        return 1 + max(sum(line in text for line in side) / len(side) for side in sides if side)

    def _text(self, file: Path) -> str:
        with suppress(OSError):
            if file.is_file() and file.resolve().is_relative_to(self.root) and file.stat().st_size <= _LARGEST_FILE:
                return decode(file.read_bytes())
        return ""


def with_paths(question: Question, new_path: Callable[[str], str]) -> Question:
    """The same question, with other paths in its diff."""
    moved = [replace(edit, path=new_path(edit.path), old_path=new_path(edit.old_path)) for edit in question.edits]
    return _with_edits(question, moved)


def _with_edits(question: Question, moved: list[Edit]) -> Question:
    if moved == question.edits:
        return question
    lines = question.diff_lines()
    return replace(question, diff="".join(_written(edit, lines) for edit in moved))


def _is_outside(path: str) -> bool:
    return path.startswith("/") or ".." in path.split("/")


def _telling(changed: list[str], context: list[str]) -> list[str]:
    """A few of the longest lines, which another file is least likely to have."""
    lines = {line.strip() for line in changed[:_LINES_COMPARED] + context[:_LINES_COMPARED]} - {""}
    return sorted(lines, key=lambda line: (-len(line), line))[:_LINES_COMPARED]


def _written(edit: Edit, lines: list[str]) -> str:
    """The edit as git would print it."""
    header = ["deleted file mode 100644"] * edit.is_deleted + ["new file mode 100644"] * edit.is_new
    if edit.old_path != edit.path:
        header += [f"rename from {quote(edit.old_path.encode())}", f"rename to {quote(edit.path.encode())}"]
    if edit.blob_ids:
        header.append(f"index {'..'.join(edit.blob_ids)}")
    body = lines[edit.hunks.start : edit.hunks.stop]
    return git_header(edit.path.encode()) + "".join(f"{line}\n" for line in header + body)
