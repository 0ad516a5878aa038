"""How a commit's tree, or the working tree, differs from the snapshot that a warehouse holds."""

import hashlib
import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from coupdate.git import Repository, process
from coupdate.git.process import GitError
from coupdate.warehouse.database import Connection, as_json

_REGULAR = "100644"


@dataclass(frozen=True)
class Version:
    blob_id: str
    mode: str
    former_path: str | None  # where the snapshot has this file, if it does
    content: bytes | None = field(default=None, compare=False)  # of a file that is not committed

    @property
    def is_regular(self) -> bool:
        """Not a symbolic link or a submodule."""
        return self.mode.startswith("100")


# None stands for a path that has no file any more.
TreeChanges = dict[str, Version | None]


def snapshot_blobs(con: Connection, paths: Sequence[str] | None = None) -> dict[str, str]:
    """The blob id that the warehouse has for each of these paths, or of all."""
    query = """
        select path, blob_id from files
        where $paths = 'null' or path in (select unnest(from_json($paths, '["varchar"]')))
    """
    return dict(con.execute(query, {"paths": as_json(paths)}).fetchall())


def committed_changes(con: Connection, repository: Repository, snapshot: str | None, commit: str) -> TreeChanges:
    if snapshot == commit:
        return {}
    # A rename with edits needs both contents, and an incomplete clone may lack one.
    for renames in ("-M", "-M100%") if snapshot else ():
        try:
            return _compared(repository, str(snapshot), commit, renames)
        except GitError:
            continue
    held = {path: blob_id for path, blob_id in snapshot_blobs(con).items() if path.startswith(repository.prefix)}
    return _listed(repository, commit, held)  # git no longer has the snapshot's commit


def _compared(repository: Repository, snapshot: str, commit: str, renames: str) -> TreeChanges:
    options = ("-r", "-z", "--raw", "--no-abbrev", "--ignore-submodules=none", renames, "-l3000")
    changes: TreeChanges = {}
    with process.stream(repository.root, "diff-tree", *options, snapshot, commit) as output:
        fields = process.fields(output)
        for about in fields:
            _, mode, _, blob_id, status = about.split()
            former = path = repository.prefix + next(fields)
            if status[0] == "R":
                changes.setdefault(former, None)
                path = repository.prefix + next(fields)
            changes[path] = None if status == "D" else Version(blob_id, mode, None if status == "A" else former)
    return changes


def _listed(repository: Repository, commit: str, held: Mapping[str, str]) -> TreeChanges:
    with process.stream(repository.root, "ls-tree", "-r", "-z", "--full-tree", commit) as output:
        entries = [entry.replace("\t", f"\t{repository.prefix}", 1).split("\t", 1) for entry in process.fields(output)]
    changes: TreeChanges = dict.fromkeys(held.keys() - {path for _, path in entries})
    moved: dict[str, str | None] = {held[path]: path for path in sorted(changes)}
    for about, path in entries:
        mode, _, blob_id = about.split()
        if held.get(path) != blob_id:
            changes[path] = Version(blob_id, mode, path if path in held else moved.pop(blob_id, None))
    return changes


def with_earlier_files(now: TreeChanges, earlier: TreeChanges, paths: Collection[str]) -> TreeChanges:
    """Take the files at these paths from an earlier tree, whatever they have been called before or since."""
    moves = [
        {path, found.former_path} for path, found in [*now.items(), *earlier.items()] if found and found.former_path
    ]
    taken = set(paths)
    while more := {path for move in moves if move & taken for path in move} - taken:
        taken |= more
    kept = {path: found for path, found in now.items() if path not in taken}
    return kept | {path: found for path, found in earlier.items() if path in taken}


def with_working_files(
    repository: Repository, committed: TreeChanges, dirty: Mapping[str, str | None], id_length: int, max_bytes: int
) -> TreeChanges:
    """Add the files that differ from that commit. `dirty` gives the path that each had there, if it was renamed."""
    changes = committed | dict.fromkeys(filter(None, dirty.values()))
    left = {version.former_path for path, version in committed.items() if version and version.former_path != path}
    left.update(dirty.values())
    for path, old_path in dirty.items():
        earlier = committed.get(old_path or path)
        if earlier:
            former = earlier.former_path if old_path or path not in dirty.values() else None
        else:
            former = old_path or (None if path in left else path)
        version = _working_version(repository, path, id_length, max_bytes)
        changes[path] = version and replace(version, former_path=former)
    return changes


def working_content(repository: Repository, path: str, max_bytes: int) -> bytes | None:
    """None if the working tree has nothing there. A link, or a file that is too large, is empty."""
    file = repository.root / path
    if not file.is_relative_to(repository.root) or ".git" in path.lower().split("/"):
        return None
    # A folder may have become a link, and what lies behind a link is no part of the repository.
    if not os.path.lexists(file) or file.parent.resolve() != file.parent:
        return None
    try:
        is_readable = not file.is_symlink() and file.is_file() and file.stat().st_size <= max_bytes
        return file.read_bytes() if is_readable else b""
    except OSError:  # an editor may be replacing it just now
        return b""


def _working_version(repository: Repository, path: str, id_length: int, max_bytes: int) -> Version | None:
    if (content := working_content(repository, path.removeprefix(repository.prefix), max_bytes)) is None:
        return None
    blob_id = hashlib.new("sha1" if id_length == 40 else "sha256", b"blob %d\0%b" % (len(content), content))
    return Version(blob_id.hexdigest(), _REGULAR, None, content)
