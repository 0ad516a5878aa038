"""Gives the commits of a merged repository the paths that their files have in this one.

Such commits know only their own layout: `core.py`, where the merge made it `lib/core.py`. No message can be
trusted to say so, and `merge -s subtree` writes none, so the trees on both sides of the merge are compared.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from coupdate.git.repository import Repository
from coupdate.sources.git.graph import Graph, Join
from coupdate.sources.git.own_rows import own
from coupdate.sources.git.trees import list_tree
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

Tree = dict[str, str]  # each file's blob id


@dataclass(frozen=True)
class Trees:
    ours: Tree  # of the merge's first parent
    theirs: Tree
    merged: Tree

    @cached_property
    def folder(self) -> str:
        """Where the merge put their files: with a closing slash, or empty for the root."""
        votes: defaultdict[str, Counter[tuple[bool, bool]]] = defaultdict(Counter)
        for path, blob_id in self.merged.items():
            for folder, rest in _splits(path):
                if rest in self.theirs:
                    votes[folder][blob_id != self.ours.get(path), blob_id == self.theirs[rest]] += 1

        def strength(folder: str) -> tuple[int, ...]:
            """Files that the merge brought as they are, that it changed, and that were equal already."""
            found = votes[folder]
            is_mostly_there = 2 * found.total() > len(self.theirs)
            return found[True, True], found[True, False], found[False, True] * is_mostly_there, -len(folder)

        return max(sorted({"", *votes}), key=strength)

    @cached_property
    def moved(self) -> dict[str, str]:
        """Their files that the merge put somewhere else, known by a content that no other file has."""
        expected = {self.folder + path for path in self.theirs}
        arrivals = {path: blob for path, blob in self.merged.items() if path not in self.ours and path not in expected}
        arrived = _only_holders(arrivals)
        return {
            path: arrived[blob_id]
            for blob_id, path in _only_holders(self.theirs).items()
            if blob_id in arrived and self.merged.get(self.folder + path) != blob_id
        }

    @property
    def is_shifted(self) -> bool:
        """Whether the merge put their tree into a folder and did nothing else, as no merge of a plain branch does."""
        changed = {path for path, _ in self.ours.items() ^ self.merged.items()}
        return (
            all(path.startswith(self.folder) for path in changed)
            and not any(path.startswith(self.folder) for path in self.theirs)
            and 2 * sum(self.folder + path in self.merged for path in self.theirs) > len(self.theirs)
        )

    def place(self, path: str, strangers: Collection[str]) -> str | None:
        """None if the file did not come along, and its path is another's. `strangers` are new to our history."""
        target = self.folder + path
        if path in self.moved:
            return self.moved[path]
        if path not in self.theirs:
            return None if target in self.merged else target
        return None if path in strangers and self.merged.get(target) == self.ours.get(target) else target


def relocate(
    con: Connection, repository: Repository, graph: Graph, join: Join, message: str, combined: Mapping[str, str]
) -> dict[str, str]:
    """Rewrite the paths of what a merge brings from another repository, and give each one's place here.

    `combined` has the paths where the merge differs from all its parents. An ordinary merge costs nothing.
    """
    first_parent = graph.nodes[join.merge].parents[0]
    our_root, their_root = graph.nodes[first_parent].root, graph.nodes[join.side].root
    is_foreign = our_root != their_root or "\ngit-subtree-dir:" in message
    if not is_foreign and not _may_have_shifted(repository, join.side, combined):
        return {}
    commit_ids = (first_parent, join.side, join.merge)
    trees = Trees(*({path: blob_id for path, blob_id, _ in list_tree(repository, commit)} for commit in commit_ids))
    if not is_foreign and not trees.is_shifted:
        return {}
    # The roots of a shallow clone are only where it was cut.
    is_first = graph.nodes[their_root].position in join.brought and not {our_root, their_root} & repository.boundary
    strangers = _strangers(con, repository, trees, join.brought.start) if is_first else ()

    prefix = repository.prefix
    query = f"select distinct unnest([path, old_path]) from raw.changes where {_at(repository, join.brought)}"
    paths = {path.removeprefix(prefix) for path in database.column(con, query) if path}.union(trees.theirs)
    places = {prefix + path: prefix + (trees.place(path, strangers) or f"{their_root[:7]}:{path}") for path in paths}
    move_paths(con, repository, join.brought, places)
    return places


def _may_have_shifted(repository: Repository, side: str, combined: Mapping[str, str]) -> bool:
    """Whether the side lacks all these paths, but has the end of one. That spares listing the trees of most merges."""
    if not combined or not all(statuses.endswith("A") for statuses in combined.values()):
        return False
    ends = [f"./{rest}" for _, rest in _splits(min(combined))]
    return bool(repository.git("ls-tree", "--name-only", side, "--", *ends))


def move_paths(con: Connection, repository: Repository, positions: range, places: Mapping[str, str]) -> None:
    """Give some commits other paths than they were written with."""
    if moves := [(path, place) for path, place in places.items() if place != path]:
        con.execute("create or replace temp table moves (before varchar, after varchar)")
        database.append_plain_rows(con, "moves", ("before", "after"), moves)
        con.execute(f"""
            update raw.changes set
                written_path = coalesce(written_path, path),
                path = coalesce((select after from moves where before = path), path),
                old_path = coalesce((select after from moves where before = old_path), old_path)
            where {_at(repository, positions)}
        """)


def _at(repository: Repository, positions: range) -> str:
    """A condition on the rows of `raw.changes`."""
    between = f"position >= {positions.start} and position < {positions.stop}"
    return (
        f"{own(repository)} and update_id in (select update_id from raw.updates where {own(repository)} and {between})"
    )


def _strangers(con: Connection, repository: Repository, trees: Trees, position: int) -> set[str]:
    """Their files, but for those that our history has held in that very state, as when an older history is joined."""
    con.execute("create or replace temp table theirs (path varchar, blob_id varchar)")
    folder = repository.prefix + trees.folder
    files = ((folder + path, blob_id) for path, blob_id in trees.theirs.items())
    database.append_plain_rows(con, "theirs", ("path", "blob_id"), files)
    query = f"""
        select path from theirs anti join (
            from raw.changes join raw.updates using (source, update_id) where {own(repository)} and position < ?
        ) using (path, blob_id)
    """
    return {path.removeprefix(folder) for path in database.column(con, query, [position])}


def _splits(path: str) -> Iterator[tuple[str, str]]:
    """A path as each of its folders and the rest, from the root down."""
    at = 0
    yield "", path
    while at := path.find("/", at) + 1:
        yield path[:at], path[at:]


def _only_holders(tree: Tree) -> dict[str, str]:
    """The path of each content that just one file has."""
    holders = Counter(tree.values())
    return {blob_id: path for path, blob_id in tree.items() if holders[blob_id] == 1}
