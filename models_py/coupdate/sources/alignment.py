"""An export's paths start wherever its tool ran. This finds how they map to the paths of the history."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from coupdate.errors import CoupdateError
from coupdate.git import Repository, process
from coupdate.progress import note
from coupdate.sources.job import Job
from coupdate.warehouse.database import column

# A name that more files than this share says little about where the root is.
_MAX_NAMESAKES = 20


class Shift(NamedTuple):
    """Replaces the start of a path."""

    old: str = ""
    new: str = ""

    def apply(self, path: str) -> str:
        return self.new + path.removeprefix(self.old) if path.startswith(self.old) else path

    def announce(self, origin: Path) -> None:
        if self != Shift():
            note(f"{origin.name}: paths that start with '{self.old}' are read as starting with '{self.new}'.")


def committed_files(job: Job) -> set[str]:
    """The repositories' files, with which the paths of an import should agree."""
    return {
        repository.prefix + path
        for repository, head in _heads(job)
        for path in repository.git("ls-tree", "-rz", "--name-only", head).split("\0")[:-1]
    }


def paths_ever_committed(job: Job) -> set[str]:
    """Also those that are gone. Imports land before the history does, so this asks git."""
    paths = committed_files(job)
    options = ("--stdin", "-r", "-z", "--root", "--name-only", "--no-commit-id", "--no-renames")
    for repository, head in _heads(job):
        commits = repository.git("rev-list", head, "--").split()
        with process.stream(repository.root, "diff-tree", *options, lines=commits) as output:
            paths.update(repository.prefix + path for path in process.fields(output))
    return paths


def _heads(job: Job) -> list[tuple[Repository, str]]:
    return [(repository, head) for repository in job.repositories if (head := repository.resolve("HEAD"))]


def landed_paths(job: Job) -> set[str]:
    return set(column(job.con, "select path from raw.changes union select old_path from raw.changes")) - {None}


def require_known(origin: Path, paths: Collection[str], known: Collection[str], advice: str = "") -> None:
    """Refuse an export that has no path in common with a history."""
    if known and not any(path in known for path in paths):
        raise CoupdateError(
            f"{origin}: none of its files, such as '{min(paths)}', is in the history, "
            f"whose paths look like '{max(known)}'. Is it of another project? {advice}".rstrip()
        )


def tidy(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/"))


def find_shift(paths: Collection[str], known: Collection[str]) -> Shift:
    """The shift under which most paths are known. No shift at all wins a tie."""
    namesakes = defaultdict(list)
    for path in known:
        namesakes[posixpath.basename(path)].append(path)
    votes: Counter[Shift] = Counter()
    for path in paths:
        others = namesakes.get(posixpath.basename(path), [])
        if len(others) <= _MAX_NAMESAKES:
            votes.update(_shift_between(path, other) for other in others)
    candidates = [Shift(), *sorted(votes, key=lambda shift: (-votes[shift], len(shift.new), shift))[:5]]
    return max(candidates, key=lambda shift: sum(shift.apply(path) in known for path in paths))


def evident_shift(paths: Collection[str], known: Collection[str]) -> Shift:
    """A shift only if it makes half of the paths known, and far more than are: any two projects share a README."""
    as_written = sum(path in known for path in paths)
    if 2 * as_written >= len(paths):
        return Shift()
    shift = find_shift(paths, known)
    shifted = sum(shift.apply(path) in known for path in paths)
    return shift if 2 * shifted >= max(len(paths), 4 * as_written) else Shift()


def _shift_between(path: str, other: str) -> Shift:
    old, new = path.split("/"), other.split("/")
    while old and new and old[-1] == new[-1]:
        del old[-1], new[-1]
    return Shift("".join(f"{part}/" for part in old), "".join(f"{part}/" for part in new))
