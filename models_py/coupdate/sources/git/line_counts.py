"""Lands how many lines each change added and removed. git takes twenty times as long for this as for the history.

A count is kept by the two blobs that it compares, so a rebase or a new mailmap has nothing counted again.
"""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from coupdate.git import process
from coupdate.git.repository import Repository
from coupdate.parallel import usable_workers
from coupdate.progress import track
from coupdate.sources.git.changes import renames
from coupdate.sources.git.own_rows import own
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection
from coupdate.warehouse.line_counts import BLOBS, UNCOUNTED

_AT_ONCE = 1500
_COLUMNS = ("old_blob_id", "blob_id", "added_lines", "removed_lines", "is_binary")
_OPTIONS = ("--stdin", "-r", "-z", "--raw", "--numstat", "--root", "--no-abbrev", "--ignore-submodules=none")
_NO_PROGRAMS = ("--no-ext-diff", "--no-textconv")
_NO_BLOB = ("000000", "160000")  # the modes of an absent file, and of a submodule, whose id is a commit elsewhere

Count = tuple[str, str, int, int, bool]


def land_line_counts(con: Connection, repository: Repository) -> None:
    """Hold the counts of exactly the changes in the warehouse, but for those whose blobs the clone lacks."""
    con.execute(
        f"delete from raw.line_counts where (old_blob_id, blob_id) not in (select old_blob_id, blob_id from ({BLOBS}))"
    )
    # Newest first is the quickest order.
    uncounted = f"select update_id {UNCOUNTED} where {own(repository)} group by all order by max(position) desc"
    commit_ids = _with_all_blobs(repository, database.column(con, uncounted))
    batches = [commit_ids[start : start + _AT_ONCE] for start in range(0, len(commit_ids), _AT_ONCE)]
    con.execute("create or replace temp table counted as from raw.line_counts limit 0")
    pool = ThreadPoolExecutor(usable_workers(len(batches)))
    try:
        for counts in track(pool.map(partial(_count, repository), batches), "Counting lines", len(batches)):
            database.append_plain_rows(con, "counted", _COLUMNS, counts)
    finally:
        pool.shutdown(cancel_futures=True)
    con.execute(
        """
        insert into raw.line_counts
        select distinct on (old_blob_id, blob_id) * from counted anti join raw.line_counts using (old_blob_id, blob_id)
        order by is_binary
        """
    )


def _with_all_blobs(repository: Repository, commit_ids: Sequence[str]) -> list[str]:
    """Not only a partial clone lacks some: a mirror may have dropped its largest files."""
    if not commit_ids:
        return []
    blobs: dict[str, list[str]] = defaultdict(list)
    listed = repository.git("diff-tree", "--stdin", "-r", "--root", "--no-abbrev", "--no-renames", lines=commit_ids)
    own_blobs: list[str] = []
    for line in listed.split("\n"):
        if line.startswith(":"):
            fields = line[1:].split()
            own_blobs.extend(blob for mode, blob in zip(fields[:2], fields[2:4], strict=True) if mode not in _NO_BLOB)
        else:
            own_blobs = blobs[line]
    present = set(repository.sizes({blob_id for held in blobs.values() for blob_id in held}))
    return [commit_id for commit_id in commit_ids if present.issuperset(blobs[commit_id])]


def _count(repository: Repository, commit_ids: Sequence[str]) -> list[Count]:
    """git lists a commit's files twice in one order: with their blobs, and then with their counts."""
    blobs, counts = [], []
    options = (*_OPTIONS, *_NO_PROGRAMS, *renames(exact=repository.lacks_objects))
    with process.stream(repository.root, "diff-tree", *options, lines=commit_ids) as output:
        fields = process.fields(output)
        for field in fields:
            if field.startswith(":"):
                _, _, before, after, score = field.split()
                blobs.append(("" if score == "A" else before, "" if score == "D" else after))
                paths = 2 if score.startswith("R") else 1
            elif "\t" in field:
                added, removed, path = field.split("\t", 2)
                counts.append((0, 0, True) if added == "-" else (int(added), int(removed), False))
                paths = 0 if path else 2
            else:  # a commit's id
                paths = 0
            for _ in range(paths):
                next(fields)
    return [(*pair, *count) for pair, count in zip(blobs, counts, strict=True)]
