"""A git repository: where it is, what it holds, and its blobs."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

from coupdate.errors import CoupdateError
from coupdate.git import process
from coupdate.git.process import GitError

MAX_BLOB_BYTES = 32 << 20


@dataclass(frozen=True)
class Repository:
    root: Path  # the top of the working tree, or a bare repository's folder
    is_bare: bool
    name: str = ""  # in a warehouse of several repositories
    git_folder: Path = field(default=Path(os.devnull), compare=False)

    @property
    def folder_name(self) -> str:
        """Without the `.git` of a bare repository. Bytes that are not UTF-8 are spelled out, as in a path."""
        return os.fsencode(self.root.name.removesuffix(".git") or self.root.name).decode(errors="backslashreplace")

    @cached_property
    def common_folder(self) -> Path:
        """The part of git's folder that all worktrees share."""
        way = self.git_folder / "commondir"
        return (self.git_folder / os.fsdecode(way.read_bytes().strip())).resolve() if way.is_file() else self.git_folder

    @property
    def prefix(self) -> str:
        """What the warehouse puts before each of its paths."""
        return self.name and f"{self.name}/"

    def own_paths(self, paths: Iterable[str]) -> list[str]:
        """Those of the warehouse's paths that lead into it, as it writes them itself."""
        return [path.removeprefix(self.prefix) for path in paths if path.startswith(self.prefix)]

    @property
    def source(self) -> str:
        """What its rows have in the column `source`. No import is called so, since a file's name has no slash."""
        return f"git/{self.name}" if self.name else "git"

    @classmethod
    def find(cls, folder: Path) -> Self | None:
        """The repository that holds a folder, if any."""
        if not folder.is_dir():
            return None
        question = ("rev-parse", "--is-inside-work-tree", "--absolute-git-dir", "--show-cdup")
        try:
            found = process.run(folder, "-c", "safe.bareRepository=explicit", *question)
        except GitError as error:
            if "not a git repository" in str(error):
                return None
            if "safe.bareRepository" not in str(error):
                raise
            # A clone can hold folders that look like a bare repository. They are only files of that clone.
            outer = cls.find(folder.resolve().parent)
            if outer and not outer.is_bare and outer.git("ls-files", "--", f":(literal){folder.resolve()}"):
                return outer
            found = process.run(folder, *question)
        inside, git_dir, *up = os.fsdecode(found).split("\n")
        if inside == "true":
            return cls((folder / up[0]).resolve(), is_bare=False, git_folder=Path(git_dir))
        if Path(git_dir).name == ".git" and (outer := cls.find(Path(git_dir).parent)):
            return outer
        return cls(Path(git_dir), is_bare=True, git_folder=Path(git_dir))

    @classmethod
    def open(cls, folder: Path) -> Self:
        repository = cls.find(folder)
        if repository is None:
            raise CoupdateError(f"{folder} is not in a git repository. Name one, or give an update log with --log.")
        return repository

    def git(self, *args: str, lines: Iterable[str] = ()) -> str:
        return process.run(self.root, *args, lines=lines).decode(errors="backslashreplace")

    def resolve(self, revision: str) -> str | None:
        """The commit that a name stands for. `HEAD` stands for none until the first commit."""
        try:
            return self.git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}").strip()
        except GitError:
            return None

    def fork_point(self, one: str, *others: str) -> str | None:
        """The latest ancestor that a commit id shares with any of the others. An unknown commit has none."""
        try:
            return one if one in others else self.git("merge-base", "--end-of-options", one, *others).strip()
        except GitError:
            return None

    def commits_between(self, older: str, newer: str) -> int | None:
        """How far one commit id is behind another; None unless it leads there."""
        if self.fork_point(older, newer) != older:
            return None
        return 0 if older == newer else int(self.git("rev-list", "--count", newer, f"^{older}", "--"))

    @cached_property
    def boundary(self) -> frozenset[str]:
        """The commits of a shallow clone whose parents are missing."""
        shallow = self.root / self.git("rev-parse", "--git-path", "shallow").strip()
        return frozenset(shallow.read_text().split() if shallow.is_file() else ())

    def config(self, pattern: str) -> list[tuple[str, str]]:
        try:
            found = self.git("config", "-z", "--get-regexp", pattern)
        except GitError:  # git's way to say that nothing matches
            return []
        return [(name, value) for name, _, value in (entry.partition("\n") for entry in found.split("\0") if entry)]

    @cached_property
    def is_partial(self) -> bool:
        return bool(self.config(r"^(remote\..*\.promisor|extensions\.partialclone)$"))

    @cached_property
    def lacks_objects(self) -> bool:
        """Whether this is a partial clone that has not fetched everything since."""
        if not self.is_partial or not self.resolve("HEAD"):
            return False
        listed = self.git("rev-list", "--objects", "--quiet", "--missing=print", "HEAD", "--")
        return listed.startswith("?")

    @cached_property
    def _present(self) -> frozenset[str]:
        return frozenset(
            self.git("cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)").split()
        )

    def sizes(self, blob_ids: Iterable[str]) -> dict[str, int]:
        """The size of each blob that is here."""
        if self.is_partial:  # there, asking for an absent object ends git
            blob_ids = [blob_id for blob_id in blob_ids if blob_id in self._present]
        rows = map(str.split, self.git("cat-file", "--batch-check", lines=blob_ids).splitlines())
        return {row[0]: int(row[2]) for row in rows if row[1] == "blob"}

    def blobs(self, blob_ids: Iterable[str], max_bytes: int = MAX_BLOB_BYTES) -> Iterator[tuple[str, bytes | None]]:
        """Each blob's content, in order; None when it is missing or larger than `max_bytes`."""
        wanted = list(blob_ids)
        readable = {blob_id: size for blob_id, size in self.sizes(wanted).items() if size <= max_bytes}
        with process.stream(
            self.root, "cat-file", "--batch", "--buffer", lines=filter(readable.__contains__, wanted)
        ) as output:
            for blob_id in wanted:
                if blob_id in readable:
                    output.readline()
                    yield blob_id, output.read(readable[blob_id])
                    output.read(1)
                else:
                    yield blob_id, None
