"""Lands a branch's commits, and the files that each one changed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice
from typing import NamedTuple

from coupdate.digests import digest
from coupdate.errors import CoupdateError
from coupdate.git import Repositories, process
from coupdate.git.process import GitError
from coupdate.git.repository import Repository
from coupdate.sources.git.changes import landing_changes
from coupdate.sources.git.co_authors import read_co_authors
from coupdate.sources.git.graph import Graph, Node
from coupdate.sources.git.merges import follow_merges
from coupdate.sources.git.own_rows import own
from coupdate.sources.git.patches import forget_diffs
from coupdate.sources.git.picks import mark_repeats
from coupdate.sources.git.squashes import mark_squashed
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

MAX_COMMITS = 3_000_000
_READER = 4  # raise it when a commit would land other rows, so that warehouses read their history again
_MAX_MESSAGE = 20_000
_EPOCH = datetime(1970, 1, 1)
_LAST_SECOND = 253_402_300_799  # of the year 9999

_DIFFED = """
    select update_id, bit_xor(hash(path, old_path, old_blob_id, blob_id)) from raw.changes
    semi join raw.diffs using (source, update_id) where source = $1 group by update_id
"""
# A commit lands with the next mainline commit. Those times never decrease, and a clock that was set ahead
# is held to the three commits that followed.
_SET_LANDING_TIMES = """
    with mainline as (
        select position, least(
            committed_at, max(committed_at) over (order by position rows between 1 following and 3 following)
        ) as time
        from raw.updates where source = $1 and is_mainline
    ),
    steady as (select position, max(time) over (order by position rows unbounded preceding) as time from mainline),
    landed as (
        select position, min(time) over (order by position desc rows unbounded preceding) as time
        from raw.updates left join steady using (position) where source = $1
    )
    update raw.updates set landed_at = time from landed
    where source = $1 and updates.position = landed.position and landed_at != time
"""


class Commit(NamedTuple):
    parents: list[str]
    authored: datetime
    committed: datetime
    author: str
    email: str
    message: str


def land_history(con: Connection, repository: Repository, head: str | None) -> None:
    """Make the warehouse hold exactly the ancestors of `head`.

    Nothing that is stored of a commit depends on what follows the merge that brought it, but for its landing time.
    So the rows up to the last mainline commit that both histories share stay, and only the rest is read.
    """
    conditions = reading_conditions(repository)
    is_alike = conditions == database.scalar(con, f"select conditions from raw.repositories where {own(repository)}")
    shared = _last_shared(con, repository, head) if head and is_alike else None
    con.execute(f"delete from raw.repositories where {own(repository)}")
    con.execute("insert into raw.repositories values (?, ?, ?)", [repository.source, repository.prefix, conditions])

    con.execute(f"create or replace temp table diffed as {_DIFFED}", [repository.source])
    _cut_after(con, repository, shared)
    if head and head != shared:
        _land_commits(con, repository, _held_graph(con, repository), head, shared)
    forget_diffs(
        con,
        f"source = $1 and update_id not in (select update_id from (from diffed intersect {_DIFFED}))",
        [repository.source],
    )
    con.execute(_SET_LANDING_TIMES, [repository.source])
    if head:
        _mark_blame_ignored(con, repository, head)


def forget_others(con: Connection, repositories: Repositories) -> None:
    """Delete all that was read from any repository but these."""
    held = set(database.column(con, "select source from raw.repositories"))
    for source in held.difference(repository.source for repository in repositories):
        forget_diffs(con, "source = $1", [source])
        for table in ("updates", "changes", "own_sites", "repositories"):
            con.execute(f"delete from raw.{table} where source = ?", [source])


def reading_conditions(repository: Repository) -> str:
    """A digest of all that can change what git tells of a commit: mailmaps, replacements, and gaps in the clone."""
    settings = dict(repository.config(r"^mailmap\.(file|blob)$"))
    files = [".mailmap", repository.git("rev-parse", "--git-path", "info/grafts").strip()]
    if "mailmap.file" in settings:
        files.append(repository.git("config", "--path", "mailmap.file").strip())
    texts = [path.read_bytes() if path.is_file() else b"" for path in map(repository.root.joinpath, files)]
    blob = settings.get("mailmap.blob", "HEAD:.mailmap" if repository.is_bare else None)
    blob_id = blob and repository.git("cat-file", "--batch-check", lines=[blob])
    replacements = repository.git("for-each-ref", "refs/replace")
    return digest(_READER, texts, blob_id, replacements, sorted(repository.boundary), repository.lacks_objects)


def _last_shared(con: Connection, repository: Repository, head: str) -> str | None:
    """The latest commit that is on the main line both of `head` and of the warehouse. Most often it is near."""
    held = set(database.column(con, f"select update_id from raw.updates where {own(repository)} and is_mainline"))
    for depth in (100, MAX_COMMITS):
        mainline = repository.git("rev-list", "--first-parent", f"--max-count={depth}", head, "--").split()
        if shared := next(filter(held.__contains__, mainline), None):
            return shared
    return None


def _cut_after(con: Connection, repository: Repository, commit_id: str | None) -> None:
    """Forget the commits after one."""
    held = f"from raw.updates where {own(repository)}"
    last = database.scalar(con, f"select position {held} and update_id = ?", [commit_id])
    con.execute(f"delete {held} and position > ?", [last or 0])
    con.execute(f"delete from raw.changes where {own(repository)} and update_id not in (select update_id {held})")


def _held_graph(con: Connection, repository: Repository) -> Graph:
    graph, held = Graph(), f"from raw.updates where {own(repository)}"
    rows = con.execute(f"select update_id, coalesce(parent_id, ''), is_mainline {held} order by position")
    for update_id, parents, is_mainline in rows.fetchall():
        graph.add(update_id, parents.split(), is_mainline)
    return graph


def _land_commits(con: Connection, repository: Repository, graph: Graph, head: str, shared: str | None) -> None:
    held = len(graph.nodes)
    span = (f"--max-count={MAX_COMMITS + 1}", head, *([f"^{shared}"] if shared else []), "--")
    commits: dict[str, Commit] = {}
    with landing_changes(con, repository) as compare:
        for commit_id, commit in _read_commits(repository, span):
            commits[commit_id] = commit
            # Where clocks were wrong, git also lists some ancestors of the commit that it should stop at.
            if len(commit.parents) < 2 and commit_id not in graph.nodes:
                compare(commit_id)
        _check_count(len(commits.keys() | graph.nodes.keys()))
        joins = graph.extend(head, {commit_id: commit.parents for commit_id, commit in commits.items()})
        _land_updates(con, repository, islice(graph.nodes.items(), held, None), commits)
    merges = (commit_id for commit_id, node in islice(graph.nodes.items(), held, None) if len(node.parents) > 1)
    follow_merges(con, repository, graph, joins, {merge: commits[merge].message for merge in merges})
    if joins:
        mark_repeats(con, repository, graph, held)
        mark_squashed(con, repository, graph, joins)


def _land_updates(
    con: Connection, repository: Repository, nodes: Iterable[tuple[str, Node]], commits: dict[str, Commit]
) -> None:
    co_authors = read_co_authors(repository, {commit_id: commit.message for commit_id, commit in commits.items()})

    def rows() -> Iterator[tuple[object, ...]]:
        for commit_id, node in nodes:
            commit = commits[commit_id]
            yield (
                *(repository.source, commit_id, node.position, commit.authored, commit.committed, commit.committed),
                *(commit.author, commit.email, commit.message, " ".join(commit.parents) or None),
                *(len(commit.parents) > 1, commit_id in repository.boundary, node.is_mainline),
                co_authors.get(commit_id),
            )

    columns = ["source", "update_id", "position", "updated_at", "committed_at", "landed_at", "author", "email"]
    columns += ["message", "parent_id", "is_merge", "is_boundary", "is_mainline", "co_authors"]
    database.append_plain_rows(con, "raw.updates", columns, rows())


def _check_count(commits: int) -> None:
    if commits > MAX_COMMITS:
        raise CoupdateError(f"This history has over {MAX_COMMITS:,} commits. Build from a clone made with --depth.")


def _read_commits(repository: Repository, span: Sequence[str]) -> Iterator[tuple[str, Commit]]:
    layout = "--format=%x00%P%x00%at%x00%ct%x00%aN%x00%aE%x00%B%x00"
    with process.stream(repository.root, "rev-list", layout, *span) as output:
        for title, parents, authored, committed, author, email, message in zip(
            *[process.fields(output)] * 7, strict=True
        ):
            times = commit_time(authored), commit_time(committed)
            yield title.split()[1], Commit(parents.split(), *times, author, email, message[:_MAX_MESSAGE].strip())


def commit_time(seconds: str) -> datetime:
    return _EPOCH + timedelta(0, min(int(seconds), _LAST_SECOND) if seconds.isdigit() else 0)


def _mark_blame_ignored(con: Connection, repository: Repository, head: str) -> None:
    listed = ""
    with suppress(GitError):  # there is no such file
        listed = repository.git("cat-file", "blob", f"{head}:.git-blame-ignore-revs")
    con.execute(
        "update raw.updates set is_blame_ignored = not is_blame_ignored "
        f"where {own(repository)} and is_blame_ignored != (update_id in (select unnest(?::varchar[])))",
        [re.findall(r"^\s*([0-9a-f]{40,64})\b", listed.lower(), re.MULTILINE)],
    )
