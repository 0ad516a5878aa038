"""Marks the commits of a branch that was squashed into one commit, and later merged as well."""

from collections.abc import Sequence

from coupdate.git.repository import Repository
from coupdate.sources.git.graph import Graph, Join
from coupdate.sources.git.own_rows import own
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_MOST_COMMITS = 100  # of a branch; a longer one is a line of development, which nobody squashes

# A branch's net change after each commit is hashed as one commit's change is, so equal hashes mean a squash.
# Each step takes the file's earlier state out of the running hash, and puts the new one in.
_SQUASHES = """
    with changes as (
        select update_id, position, path, old_blob_id, blob_id
        from raw.changes join raw.updates using (source, update_id)
        where source = $1 and not is_boundary and not is_merge
    ),
    states as (
        select start, update_id, position, path, blob_id, first(old_blob_id) over own as original
        from brought_by join changes using (position)
        window own as (partition by start, path order by position)
    ),
    hashed as (select *, if(original is distinct from blob_id, hash(path, original, blob_id), 0) as state from states),
    steps as (
        select *, xor(state, lag(state, 1, 0) over (partition by start, path order by position)) as step from hashed
    ),
    branches as (
        select distinct
            start, update_id, position, bit_xor(step) over (partition by start order by position) as contents
        from steps
    ),
    commits as (
        select update_id, position, bit_xor(hash(path, old_blob_id, blob_id)) as contents from changes group by all
    )
    select start, branches.position, branches.update_id, list(commits.update_id order by commits.position)
    from branches join commits on branches.contents = commits.contents and commits.position < start
    where branches.position > start
    group by all order by all
"""


def mark_squashed(con: Connection, repository: Repository, graph: Graph, joins: Sequence[Join]) -> None:
    """Set `repeats` to the squash, which must have the very contents that the branch had before and after."""
    branches = [join.brought for join in joins if 1 < len(join.brought) <= _MOST_COMMITS]
    if not branches:
        return
    con.execute("create or replace temp table brought_by (start bigint, position bigint)")
    rows = {(brought.start, position) for brought in branches for position in brought}
    database.append_plain_rows(con, "brought_by", ("start", "position"), rows)
    for start, end, last, alike in con.execute(_SQUASHES, [repository.source]).fetchall():
        if squash := next(graph.unknown_to(last, alike), None):
            con.execute(
                f"update raw.updates set repeats = ? where {own(repository)} and position between ? and ? "
                "and repeats is null and not is_merge",
                [squash, start, end],
            )
