"""Asks about a repository's latest changes, half done, in a scratch checkout that knows only what came before them."""

import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
import tomlkit

from coupdate.api.codebase import Codebase
from coupdate.git import Repository, process
from coupdate.git.process import GitError
from coupdate.pipeline.request import Request
from coupdate.progress import note, track
from coupdate.ranking.broken.edits import read_edits
from coupdate.ranking.evaluation import MODEL
from coupdate.ranking.line_evaluation import GREP, Figures, grep_leftovers, grep_places
from coupdate.ranking.places.half_done import TOP, Case, PastChange, cases_of, latest_changes
from coupdate.settings import FILE_NAME, load_settings

_FEWEST_CHANGES = 5
_ASKED = ("locate", "part", "short", "whole")  # from the least given to the most
_KEPT_SETTINGS = ("history", "ranking", "check", "engine")


def replay(repositories: Iterable[Repository], count: int) -> list[dict[str, Any]]:
    """The figures of several repositories are pooled, and each is replayed by itself."""
    figures = Figures()
    for repository in repositories:
        try:
            history = int(repository.git("rev-list", "--count", "--first-parent", "HEAD", "--"))
            # The earlier half is left to learn from.
            if len(changes := latest_changes(repository, "HEAD", min(count, history // 2))) < _FEWEST_CHANGES:
                note(f"{repository.folder_name} has too few changes to measure lines on.")
                continue
            with tempfile.TemporaryDirectory(prefix="coupdate-") as folder:
                _replay(_Scratch(repository, Path(folder).resolve()), changes, figures)
        except GitError as error:  # as in a partial clone, which lacks the earlier files
            note(f"Not all of the lines of {repository.folder_name} could be measured. {error}")
    return figures.rows()


class _Scratch:
    """A checkout that borrows the repository's objects. It runs no filter and makes no link."""

    def __init__(self, source: Repository, root: Path) -> None:
        object_format = source.git("rev-parse", "--show-object-format").strip()
        process.run(root, "init", "--quiet", "--template=", f"--object-format={object_format}")
        files = {
            "objects/info/alternates": os.fsencode(source.common_folder / "objects"),
            "info/attributes": b"* -text -filter -ident -working-tree-encoding",
        }
        for name, content in files.items():
            (root / ".git" / name).parent.mkdir(exist_ok=True)
            (root / ".git" / name).write_bytes(content + b"\n")
        if (source.common_folder / "shallow").exists():
            shutil.copy(source.common_folder / "shallow", root / ".git")
        self.repository = Repository(root, is_bare=False, git_folder=root / ".git")
        self.repository.git("config", "core.symlinks", "false")
        settings = msgspec.to_builtins(load_settings(source.root))
        kept = {name: _without_nulls(settings[name]) for name in _KEPT_SETTINGS}
        self._settings = tomlkit.dumps(kept | {"background": {"enabled": False}})

    def show(self, change: PastChange, case: Case | None = None) -> None:
        """HEAD is the change's parent, and the working tree has as much of the change as the case gives."""
        git, root = self.repository.git, self.repository.root
        git("update-ref", "--no-deref", "HEAD", change.parent)
        texts, wanted = (case.texts, case.wanted) if case and case.texts else ({}, [])
        git("read-tree", "--reset", "-u", change.commit if texts else change.parent)
        for path in {path for path, _, _ in wanted}:
            if (text := texts.get(path)) is None:
                git("checkout", change.parent, "--", f":(literal){path}")
            elif (root / path).is_file():
                (root / path).write_bytes(text.encode(errors="replace"))
        (root / FILE_NAME).write_text(self._settings, encoding="utf-8")


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [*map(_without_nulls, value)] if isinstance(value, list | tuple) else value


def _replay(scratch: _Scratch, changes: list[PastChange], figures: Figures) -> None:
    note(f"Learning from the history before the last {len(changes)} changes, and then asking about each of them.")
    scratch.show(changes[0])
    with Codebase(scratch.repository.root) as codebase:
        codebase.refresh(Request(runs_analyst=False))
        for change in track(changes, "Replaying"):
            cases = {case.task: case for case in cases_of(scratch.repository, change)}
            for case in (cases[task] for task in _ASKED if task in cases):
                scratch.show(change, case)
                (_check if case.task in ("short", "whole") else _suggest)(codebase, scratch.repository, case, figures)


def _suggest(codebase: Codebase, repository: Repository, case: Case, figures: Figures) -> None:
    places = codebase.suggest(about=case.question.about, top=TOP).places
    figures.ranked(case, MODEL, [(one.path, one.line) for one in places])
    edited = [
        (edit.path, line)
        for edit in read_edits(case.question)
        for block in edit.blocks
        for line in range(block.new_start, block.new_start + max(len(block.new), 1))
        if edit.path
    ]
    figures.ranked(case, GREP, grep_places(repository, case, edited))


def _check(codebase: Codebase, repository: Repository, case: Case, figures: Figures) -> None:
    answer = codebase.check()
    for task, levels in {"warnings": ("broken", "likely"), "broken": ("broken",), "likely": ("likely",)}.items():
        lines = [(one.path, one.line) for one in answer.places if one.level in levels]
        is_any = bool(lines) or any(one.level in levels for one in answer.suggestions)
        figures.warned(case, task, MODEL, lines, is_any=is_any)
    left = grep_leftovers(repository, case)
    figures.warned(case, "warnings", GREP, left, is_any=bool(left))
