"""Lands the list of files at each snapshot."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from coupdate.errors import CoupdateError
from coupdate.git import Repositories, process
from coupdate.git.repository import Repository
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

MAX_FILES = 500_000
_COLUMNS = ("commit_id", "path", "blob_id", "mode", "attribute")


def land_trees(con: Connection, repositories: Repositories, parts: Mapping[str, Mapping[str, str]]) -> None:
    """Hold the trees of just these points, each given with the commit that each source stood at.

    A tree is listed only if a snapshot needs it now.
    """
    held: dict[str, dict[str, str]] = {}
    for point, source, commit_id in con.execute("select commit_id, source, part_id from raw.tree_parts").fetchall():
        held.setdefault(point, {})[source] = commit_id
    kept = [point for point in parts if held.get(point) == parts[point]]
    for table in ("raw.trees", "raw.tree_parts"):
        con.execute(f"delete from {table} where commit_id not in (select unnest(split(?, ' ')))", [" ".join(kept)])
    for point in sorted(set(database.column(con, "select commit_id from raw.snapshots")).difference(kept)):
        for repository in repositories:
            if commit_id := parts[point].get(repository.source):
                con.execute("insert into raw.tree_parts values (?, ?, ?)", [point, repository.source, commit_id])
                rows = ((point, *file) for file in _files(repository, commit_id))
                database.append_plain_rows(con, "raw.trees", _COLUMNS, rows)


def list_tree(repository: Repository, commit_id: str) -> Iterator[tuple[str, str, str]]:
    """The path, blob id and mode of each file of a commit."""
    listing = process.run(repository.root, "ls-tree", "-r", "-z", "--full-tree", commit_id)
    entries = [entry.split("\t", 1) for entry in listing.decode(errors="backslashreplace").split("\0") if entry]
    if len(entries) > MAX_FILES:
        raise CoupdateError(f"Commit {commit_id[:10]} has {len(entries):,} files, and the limit is {MAX_FILES:,}.")
    for about, path in entries:
        mode, _, blob_id = about.split()
        yield path, blob_id, mode


def _files(repository: Repository, commit_id: str) -> Iterator[tuple[str | None, ...]]:
    files = list(list_tree(repository, commit_id))
    has_attributes = any(path.endswith(".gitattributes") for path, _, _ in files)
    marked = _marked(repository, commit_id) if has_attributes else {}
    for path, blob_id, mode in files:
        yield repository.prefix + path, blob_id, mode, marked.get(path)


def _marked(repository: Repository, commit_id: str) -> dict[str, str]:
    """The files that the commit's `.gitattributes` call generated or vendored."""
    with tempfile.TemporaryDirectory() as scratch:
        index = {"GIT_INDEX_FILE": str(Path(scratch, "index"))}
        try:
            process.run(repository.root, "-c", "core.splitIndex=false", "read-tree", commit_id, environment=index)
            paths = process.run(repository.root, "ls-files", environment=index).decode(errors="replace").splitlines()
            return _ask_attributes(repository, paths, "--cached", environment=index)
        except process.GitError:  # a partial clone can lack the attribute files
            return {}


def marked_in_checkout(repository: Repository, paths: Iterable[str]) -> dict[str, str]:
    """Those of the paths that the checkout's `.gitattributes` call generated or vendored."""
    if repository.is_bare:
        return {}
    quoted = ('"' + "".join(f"\\{byte:03o}" for byte in path.encode()) + '"' for path in paths)
    try:
        return _ask_attributes(repository, quoted)
    except process.GitError:
        return {}


def _ask_attributes(
    repository: Repository, paths: Iterable[str], *options: str, environment: Mapping[str, str] | None = None
) -> dict[str, str]:
    question = ["check-attr", *options, "--stdin", "linguist-generated", "linguist-vendored"]
    answers = process.run(repository.root, *question, lines=paths, environment=environment)
    rows = (line.rsplit(": ", 2) for line in answers.decode(errors="backslashreplace").split("\n") if line)
    return {
        process.unquote(path): name.removeprefix("linguist-") for path, name, value in rows if value in ("set", "true")
    }
