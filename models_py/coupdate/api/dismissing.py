"""Turns a warning of `check` off for good, by adding it to the repository's settings."""

import os
import posixpath
import re
from collections.abc import Sequence
from pathlib import Path

import msgspec
import tomlkit
from tomlkit.items import Array

from coupdate.api.codebase import Codebase
from coupdate.errors import CoupdateError
from coupdate.ranking.answering.dismissals import dismissals
from coupdate.ranking.answering.results import Answer
from coupdate.saving import save_whole
from coupdate.settings import FILE_NAME
from coupdate.settings.check import Dismissal
from coupdate.settings.names import own_path

_ALL_WARNINGS = 10_000


def dismiss(codebase: Codebase, warnings: Sequence[str], *, staged: bool, base: str | None) -> list[Dismissal]:
    repository = codebase.checkout()
    if repository.is_bare:
        raise CoupdateError(f"A bare repository has no {FILE_NAME} to write to. Run this in a checkout.")
    answer = codebase.check(staged=staged, base=base, top=_ALL_WARNINGS)
    if (joint := codebase.joint_workspace()) and joint.here:  # the file has the paths of its own repository
        prefix = joint.here.prefix
        answer = answer.with_paths(lambda path: own_path(prefix, path))
        warnings = [own_path(prefix, joint.place(typed)) for typed in warnings]
    found = [*dict.fromkeys(one for typed in warnings for one in _meant(answer, typed, repository.root))]
    _add(repository.root, found)
    return found


def _meant(answer: Answer, typed: str, root: Path) -> list[Dismissal]:
    """A path starts from the root, as `check` prints it, or else from the current folder."""
    path, line = (found[1], int(found[2])) if (found := re.fullmatch(r"(.+):(\d{1,9})", typed)) else (typed, None)
    for name, number in ((typed, None), (path, line)):
        for reading in (posixpath.normpath(name), Path(os.path.relpath(name or ".", root)).as_posix()):
            if meant := [*dismissals(answer, reading, number)]:
                return meant
    if broken := next((one for one in answer.places if one.path == typed and one.level == "broken"), None):
        raise CoupdateError(f"A broken line is dismissed by itself. Name it with its line: {typed}:{broken.line}")
    raise CoupdateError(f"`check` has no warning about {typed}. Name one as it prints it, with the same options.")


def _add(root: Path, found: Sequence[Dismissal]) -> None:
    """The file's comments, layout and line ends stay as they are."""
    file = (root / FILE_NAME).resolve()
    if not file.is_relative_to(root.resolve()):
        raise CoupdateError(f"{FILE_NAME} is a link that leads outside the repository, so it is not written.")
    text = file.read_bytes().decode("utf-8-sig") if file.exists() else ""
    settings = tomlkit.parse(text.replace("\r\n", "\n"))
    dismissed = settings.setdefault("check", tomlkit.table()).setdefault("dismissed", tomlkit.array().multiline(True))
    for one in found:
        entry = tomlkit.inline_table() if isinstance(dismissed, Array) else tomlkit.table()
        entry.update({key: value for key, value in msgspec.structs.asdict(one).items() if value is not None})
        dismissed.append(entry)
    written = tomlkit.dumps(settings)
    if tomlkit.parse(written).unwrap() != settings.unwrap():
        raise CoupdateError(f"{FILE_NAME} could not be extended. Write its `check` as a `[check]` table.")
    save_whole(file, written.replace("\n", "\r\n" if "\r\n" in text else "\n").encode())
