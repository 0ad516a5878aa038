"""Lands what recent commits did inside their files."""

from functools import partial
from itertools import groupby
from operator import itemgetter

from coupdate.git.repository import Repository
from coupdate.parallel import in_workers, usable_workers
from coupdate.progress import track
from coupdate.sources.git.own_rows import own
from coupdate.sources.git.patch_rows import read_rows
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection, Params

_TABLES = ("raw.diff_files", "raw.diff_terms", "raw.diff_lines")
_AT_ONCE = 100
_PER_WORKER = 200  # commits that pay for a worker's start
_MOST_DIFFS = 12_000  # one merge can bring any number of commits into a window


def land_patches(con: Connection, repository: Repository, after_position: int, size_limit: int) -> None:
    """Hold the diffs of exactly the commits after a position that changed at most `size_limit` files."""
    con.execute(
        f"""
        create or replace temp table wanted as
        select update_id, max(position) as position, list(old_blob_id) || list(blob_id) as blob_ids
        from raw.updates join raw.changes using (source, update_id)
        where {own(repository)} and position > ? and not is_boundary and not is_merge
        group by update_id having count(*) <= ?
        order by update_id in (select update_id from py_update_commits where is_work) desc, position desc limit ?
        """,
        [after_position, size_limit, _MOST_DIFFS],
    )
    forget_diffs(con, f"{own(repository)} and update_id not in (select update_id from wanted)")
    unread = f"wanted anti join (from raw.diffs where {own(repository)}) using (update_id)"
    new = con.execute(f"select update_id, blob_ids from {unread} order by position desc").fetchall()
    query = (
        f"select update_id, written_path, path from raw.changes where {own(repository)} and written_path is not null"
    )
    moved = con.execute(f"{query} and update_id in (select update_id from wanted)").fetchall()
    read = partial(read_rows, repository, {(commit_id, written): path for commit_id, written, path in moved})
    batches = [dict(new[start : start + _AT_ONCE]) for start in range(0, len(new), _AT_ONCE)]
    results = in_workers(read, batches, usable_workers(len(new) // _PER_WORKER), partial(map, read))
    for tables in track(results, "Reading diffs", len(batches)):
        for table, columns in tables.items():
            database.append_columns(con, f"raw.{table}", columns)


def forget_diffs(con: Connection, condition: str, params: Params = None) -> None:
    """Forget the diffs whose rows of `raw.diffs` meet a condition."""
    query = f"delete from raw.diffs where {condition} returning source, update_id"
    for source, rows in groupby(sorted(con.execute(query, params).fetchall()), itemgetter(0)):
        commit_ids = " ".join(commit_id for _, commit_id in rows)
        for table in _TABLES:  # two repositories may share a commit, and then only the paths tell whose a row is
            con.execute(
                f"delete from {table} where update_id in (select unnest(split(?, ' '))) "
                "and starts_with(path, (select prefix from raw.repositories where source = ?))",
                [commit_ids, source],
            )
