"""The checkouts that a question is about, and how the warehouse's paths lead to their files."""

import os
import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from coupdate.git import Repositories, Repository
from coupdate.ranking.answering.diff_paths import with_paths
from coupdate.ranking.answering.question import Question


@dataclass(frozen=True)
class Workspace:
    repositories: Repositories  # those that are there
    here: Repository | None  # the one that the question comes from
    roots: Mapping[str, Path]  # by the prefix of their paths, also of those that have gone; for logs, their folder
    root: Path  # where a typed path starts, if not in the current folder

    @property
    def is_joint(self) -> bool:
        return "" not in self.roots

    def root_of(self, path: str) -> tuple[str, Path] | None:
        """The prefix of a path of the warehouse, and the folder that it stands for."""
        return next(((prefix, root) for prefix, root in self.roots.items() if f"{path}/".startswith(prefix)), None)

    def file(self, path: str) -> Path:
        """Where a path of the warehouse is on disk."""
        prefix, root = self.root_of(path) or ("", self.root)
        return root / path[len(prefix) :]

    def path_of(self, file: Path) -> str | None:
        """The reverse of `file`. A repository inside another has its own files."""
        for prefix, root in sorted(self.roots.items(), key=lambda item: -len(item[1].parts)):
            if file.is_relative_to(root):
                return posixpath.normpath(prefix + file.relative_to(root).as_posix())
        return None

    def readings(self, path: str) -> Iterator[str]:
        """What a path may mean that starts from the root, or from a repository's name."""
        if not self.is_joint:
            yield from [path] * (not path.startswith("../"))
            return
        if found := self.path_of(Path(os.path.normpath(self.root / path))):
            yield found
        if self.root_of(path):
            yield path

    def place(self, path: str) -> str:
        """The warehouse's path for one from the root or from a name; or else for one that just one repository has."""
        if not self.is_joint:
            return path
        readings = [*self.readings(posixpath.normpath(path))]
        if found := next((one for one in readings if os.path.lexists(self.file(one))), None):
            return found
        return (
            self.elsewhere(path)
            or next((one for one in readings if self.file(one).parent.is_dir()), None)
            or next(iter(readings), path)
        )

    def elsewhere(self, path: str) -> str | None:
        """Where a file is that the root lacks, if it starts from a name or exactly one repository has it."""
        if not self.is_joint or path.startswith(("/", "../")):
            return None
        named = [path] if self.root_of(path) else []
        for paths in (named, [prefix + path for prefix in self.roots]):
            if len(found := [one for one in paths if os.path.lexists(self.file(one))]) == 1:
                return found[0]
        return None

    def placed(self, question: Question) -> Question:
        """The question with the warehouse's paths. A diff is of one repository, unless its paths have the names."""
        if not self.is_joint:
            return question
        files = [self.place(path) for path in question.files if path]
        edited = [edit.path if edit.is_new else edit.old_path for edit in question.edits]
        shifts = {self.place(path).removesuffix(path) for path in edited if self._exists(self.place(path))}
        if len(shifts) == 1 and (shift := shifts.pop()) in self.roots:
            return with_paths(Question(files, question.diff, question.about), lambda path: shift + path)
        return with_paths(Question(files, question.diff, question.about), self.place)

    def _exists(self, path: str) -> bool:
        return os.path.lexists(self.file(path))

    @property
    def folders(self) -> dict[str, str]:
        """By its name, the way from the root to each of several repositories. A long way round is absolute."""
        ways = {
            prefix[:-1]: (Path(os.path.relpath(root, self.root)), root) for prefix, root in self.roots.items() if prefix
        }
        return {name: (root if way.parts.count("..") > 1 else way).as_posix() for name, (way, root) in ways.items()}
