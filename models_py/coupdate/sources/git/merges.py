"""Follows the files that a merge commit itself moves.

Their renames land as the merge's rows of `raw.changes`, without blobs, since a merge is no update.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from coupdate.git import process
from coupdate.git.repository import Repository
from coupdate.sources.git.changes import compare
from coupdate.sources.git.graph import Graph, Join
from coupdate.sources.git.subtrees import move_paths, relocate
from coupdate.sources.git.trees import list_tree
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_COLUMNS = ("source", "update_id", "status", "path", "old_path")


def follow_merges(
    con: Connection, repository: Repository, graph: Graph, joins: Sequence[Join], messages: Mapping[str, str]
) -> None:
    """`messages` has the new merges, oldest first: the paths of an inner one may move again with its branch."""
    joins_of = defaultdict[str, list[Join]](list)
    for join in joins:
        joins_of[join.merge].append(join)
    combined = _read_combined(repository, list(messages))
    for merge, message in messages.items():
        own_paths = combined.get(merge, {})
        places = {join.side: relocate(con, repository, graph, join, message, own_paths) for join in joins_of[merge]}
        arrivals = {repository.prefix + path for path, statuses in own_paths.items() if set(statuses) == {"A"}}
        if unexplained := arrivals.difference(*(found.values() for found in places.values())):
            old_paths = _find_old_paths(con, repository, graph, merge, unexplained, places)
            rows = ((repository.source, merge, "R", *rename) for rename in old_paths.items())
            database.append_plain_rows(con, "raw.changes", _COLUMNS, rows)


def _read_combined(repository: Repository, merges: Sequence[str]) -> dict[str, dict[str, str]]:
    """The paths where a merge differs from all its parents, with a status for each. git reads no file to tell."""
    combined, merge = defaultdict[str, dict[str, str]](dict), ""
    if merges:
        options = ("--stdin", "-c", "-r", "-z", "--raw", "--no-renames", "--ignore-submodules=none")
        with process.stream(repository.root, "diff-tree", *options, lines=merges) as output:
            fields = process.fields(output)
            for field in fields:
                if not field.startswith(":"):
                    merge = field
                else:
                    combined[merge][next(fields)] = field.split()[-1]
    return combined


def _find_old_paths(
    con: Connection,
    repository: Repository,
    graph: Graph,
    merge: str,
    arrivals: set[str],
    places: Mapping[str, Mapping[str, str]],
) -> dict[str, str]:
    """Where each file was before the merge. `places` has the stored paths of a parent from another repository."""
    parents = graph.nodes[merge].parents
    base = repository.fork_point(*parents)
    sides = {parent: compare(repository, [f"{parent} {base}"]) if base else [] for parent in parents}
    present = {repository.prefix + path for path, _, _ in list_tree(repository, merge)}
    # A file that one side has moved can look like the origin of any copy of it.
    settled = present | {change.old_path for side in sides.values() for change in side if change.path in present}
    added = ({change.path for change in side if change.status in "AR"} for side in sides.values())
    clashes = present.intersection(*added)

    old_paths: dict[str, str] = {}
    for parent in parents:
        changes = compare(repository, [f"{merge} {parent}"])
        for change in changes:
            if change.old_path and change.path in arrivals:
                old_path = places.get(parent, {}).get(change.old_path, change.old_path)
                if old_path not in settled:
                    old_paths.setdefault(change.path, old_path)
        # git sees no rename from a path that is still there, so these are known by their content.
        displaced = {change.old_blob_id: change.path for change in changes if change.path in clashes}
        for change in changes:
            is_open = change.path in arrivals and change.path not in old_paths
            if is_open and (path := displaced.pop(change.blob_id, None)):
                old_paths |= _part(con, repository, graph, merge, parent, path, change.path)
    return old_paths


def _part(
    con: Connection, repository: Repository, graph: Graph, merge: str, parent: str, path: str, new_path: str
) -> dict[str, str]:
    """Both sides added a file at `path`, and the merge moved that of `parent` away. Gives the renames that remain.

    A path has one history at a time, so the commits of the side that comes later get another path.
    """
    *_, earlier, later = sorted(graph.nodes[other].position for other in graph.nodes[merge].parents)
    start = max(earlier, graph.mainline_before(merge)) + 1  # what has reached the main line stays as it is
    if graph.nodes[parent].position == later:
        move_paths(con, repository, range(start, later + 1), {path: new_path})
        return {}
    stand_in = f"{repository.prefix}{merge[:7]}:{path.removeprefix(repository.prefix)}"
    move_paths(con, repository, range(start, later + 1), {path: stand_in})
    return {new_path: path, path: stand_in}
