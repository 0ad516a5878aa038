"""Reads what has changed in the working tree or the index, without running any of the repository's filters."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from coupdate.git import process
from coupdate.git.process import GitError
from coupdate.git.repository import Repository
from coupdate.settings import FILE_NAME
from coupdate.sources.diffs import git_header
from coupdate.sources.git import filters
from coupdate.sources.git.patch_rows import PATCH_OPTIONS, PATCH_SETTINGS
from coupdate.sources.text import decode, file_text

MOST_UNTRACKED = 50  # more than these are build output, not part of a change
_LARGEST_NEW_FILE = 1 << 20
_SETTINGS = FILE_NAME.encode()  # is left out of a diff, or dismissing one warning would alter the others


class TooManyFilesError(Exception):
    """The diff was not read to its end."""


class Pending:
    """The working tree or the index at this moment, or in a bare repository HEAD. Paths are git's bytes."""

    def __init__(self, repository: Repository, *, staged: bool = False, untracked: bool = False) -> None:
        self.repository, self.staged = repository, staged
        self.conflicts: list[bytes] = []
        self.untracked: list[bytes] = []
        self.filtered: dict[bytes, bool | None] = {}  # whether each has changed, where git would need its filter
        self._options = [*PATCH_SETTINGS]
        self.environment = {filters.EMPTY: ""}
        if staged and (index := os.environ.get("GIT_INDEX_FILE")):  # `git commit -a` gives hooks an index of their own
            self.environment["GIT_INDEX_FILE"] = str(Path(index).absolute())
        if not repository.is_bare:
            self._survey(untracked)

    def _survey(self, untracked: bool) -> None:
        listing = ("ls-files", "-z", "-t", "--unmerged", *(("--others", "--exclude-standard") if untracked else ()))
        commands = [filters.SETTINGS, listing, *(() if self.staged else [filters.FILTERED_FILES])]
        settings, listed, *filtered = process.run_together(
            self.repository.root, *commands, environment=self.environment
        )
        drivers = filters.drivers(settings)
        self._options += filters.switched_off(drivers)
        rows = listed.split(b"\0")[:-1]
        self.conflicts = list(dict.fromkeys(row.partition(b"\t")[2] for row in rows if not row.startswith(b"?")))
        self.untracked = [row[2:] for row in rows if row.startswith(b"?") and not row.endswith(b"/")]
        if entries := filters.entries(b"".join(filtered)):
            command = (*self._options, "diff-files", "--ignore-submodules", "--name-only", "-z")
            touched = process.run(self.repository.root, *command, environment=self.environment).split(b"\0")
            suspects = {path: entries[path] for path in touched if path in entries}
            self.filtered = filters.have_changed(self.repository, suspects, any_driver=bool(drivers))

    @property
    def unread(self) -> list[bytes]:
        """The filtered files that have changed."""
        return [path for path, has_changed in self.filtered.items() if has_changed]

    @property
    def uncertain(self) -> list[bytes]:
        """The filtered files that were touched, and may or may not have changed."""
        return [path for path, has_changed in self.filtered.items() if has_changed is None]

    def diff(self, since: str, most_files: int) -> str:
        """The diff from a commit. Files in conflict and changed filtered files are in it, but none of their lines."""
        if len(self.conflicts) + len(self.unread) > most_files:
            raise TooManyFilesError
        options = (*PATCH_OPTIONS, "--src-prefix=a/", "--dst-prefix=b/")
        patch, headers = [], set()
        with self._compared(since, options, leaving_out=[*self.conflicts, _SETTINGS]) as output:
            for line in output:
                patch.append(line)
                if line.startswith(b"diff --git "):
                    headers.add(line)
                    if len(headers) > most_files:
                        raise TooManyFilesError
        new = [path for path in self.untracked if path != _SETTINGS] if len(self.untracked) <= MOST_UNTRACKED else []
        return "".join(
            [decode(b"".join(patch)), *map(git_header, self.conflicts + self.unread), *map(self._addition, new)]
        )

    def names(self, since: str, *options: str) -> list[tuple[str, bytes, bytes | None]]:
        """The status, path and earlier path of each tracked file that may differ from a commit."""
        with self._compared(since, ("--name-status", "-z", *options)) as output:
            fields = iter(output.read().split(b"\0")[:-1])
        found = []
        for status in fields:
            old = next(fields) if status.startswith(b"R") else None
            found.append((chr(status[0]), next(fields), old))
        return found

    @contextmanager
    def _compared(self, since: str, options: Sequence[str], leaving_out: Sequence[bytes] = ()) -> Iterator[IO[bytes]]:
        if self.repository.is_bare:
            command = ["diff-tree", "-r", *options, since, "HEAD"]
        else:
            command = ["diff-index", "--ignore-submodules=dirty", *["--cached"] * self.staged, *options, since]
        command += ["--", *(f":(exclude,literal){os.fsdecode(path)}" for path in leaving_out)]
        with (
            self._index() as environment,
            process.stream(self.repository.root, *self._options, *command, environment=environment) as output,
        ):
            yield output

    @contextmanager
    def _index(self) -> Iterator[dict[str, str]]:
        """The environment for a copy of the index, which tells git not to look at the filtered files."""
        if not self.filtered:
            yield self.environment
            return
        root = self.repository.root
        index = root / os.fsdecode(process.run(root, "rev-parse", "--git-path", "index").removesuffix(b"\n"))
        with tempfile.TemporaryDirectory() as folder:
            # The copy keeps its time, by which git knows which files to read again.
            environment = self.environment | {"GIT_INDEX_FILE": str(shutil.copy2(index, folder))}
            command = ("-c", "core.splitIndex=false", "update-index", "--assume-unchanged", "--stdin")
            process.run(
                root, *self._options, *command, lines=map(process.quote, self.filtered), environment=environment
            )
            yield environment

    def _addition(self, path: bytes) -> str:
        file, text = self.repository.root / os.fsdecode(path), None
        with suppress(OSError):  # an editor's scratch file may be gone already
            if not file.is_symlink() and file.is_file() and file.stat().st_size <= _LARGEST_NEW_FILE:
                text = file_text(file.read_bytes())
        lines = text.removesuffix("\n").split("\n") if text else []
        hunk = [f"@@ -0,0 +1,{len(lines)} @@\n", *(f"+{line}\n" for line in lines)] if lines else []
        return "".join([git_header(path), "new file mode 100644\n", *hunk])


def dirty_paths(repository: Repository, commit: str) -> dict[str, str | None]:
    """The tracked paths whose file may differ from a commit's, each with its path there if it was renamed.

    Deleted files are among them, and so is the path that a renamed file has left.
    """
    pending = Pending(repository)
    try:
        changed = pending.names(commit, "-M")
    except GitError:
        if not repository.is_partial:
            raise
        changed = pending.names(commit, "--no-renames")  # the blobs to compare were never fetched
    if changed and not repository.is_bare and all(status == "D" for status, _, _ in changed) and _is_empty(repository):
        return {}
    dirty: dict[bytes, bytes | None] = dict.fromkeys(pending.unread + pending.uncertain)
    for status, path, old in changed:
        dirty |= {old: None} if old else {}
        # Only a file outside a sparse checkout is absent without being deleted.
        if status == "D" or old or repository.is_bare or os.path.lexists(repository.root / os.fsdecode(path)):
            dirty[path] = old
    return {path_text(path): path_text(old) if old else None for path, old in dirty.items()}


def path_text(path: bytes) -> str:
    return path.decode(errors="backslashreplace")


def _is_empty(repository: Repository) -> bool:
    """Whether it was cloned without a checkout."""
    return not repository.git("ls-files")
