"""Marks the commits that repeat another, as when a fix is cherry-picked and its branch is merged as well.

The copy that reached the main line first counts, so no later commit changes the past. A commit never repeats its own
ancestor: to make a change again there, someone must have undone it.
"""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from coupdate.git.repository import Repository
from coupdate.sources.git.graph import Graph
from coupdate.sources.git.own_rows import own
from coupdate.sources.git.patch_rows import read_patches
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_MOST_FILES = 200  # of a commit whose diff is compared

# For each new commit of a branch and each of its traits, the latest earlier commits that share the trait.
_LOOKALIKES = r"""
    with commits as (
        select
            update_id, position, is_mainline, updated_at, email, message, paths, contents,
            split_part(message, chr(10), 1) as subject
        from raw.updates join (
            select update_id, bit_xor(hash(path)) as paths, bit_xor(hash(path, old_blob_id, blob_id)) as contents
            from raw.changes where source = $1 group by update_id
        ) using (update_id)
        where source = $1 and not is_boundary and not is_merge
    ),
    traits as (
        select update_id, position, is_mainline, unnest(
            [('origin', hash(email, updated_at, subject)), ('cited', hash(update_id))]
            || [('like', likeness) for likeness in [hash(subject, paths), hash(updated_at, paths), contents]]
            || [('cited', hash(id)) for id in regexp_extract_all(message, 'cherry picked from commit (\w+)', 1)]
        ) as trait
        from commits
    ),
    shared as (select update_id, position, is_mainline, trait[1] as kind, trait[2] as value from traits)
    select update_id, kind, list(update_id) over (
        partition by kind, value order by position rows between 20 preceding and 1 preceding
    ) as earlier
    from shared semi join (select value from shared group by value having count(*) > 1) using (value)
    qualify position > $2 and not is_mainline and len(earlier) > 0
"""


class Outline(NamedTuple):
    is_replayed: bool  # it was committed at another time than it was written
    paths: set[str]
    blobs: set[tuple[str | None, str | None]]  # each file's, before and after


def mark_repeats(con: Connection, repository: Repository, graph: Graph, after_position: int) -> None:
    """Set `repeats` of the commits after a position. Only the few that their paths and blobs leave open are diffed."""
    traits: dict[tuple[str, str], set[str]] = {}
    for later, kind, lookalikes in con.execute(_LOOKALIKES, [repository.source, after_position]).fetchall():
        for earlier in graph.unknown_to(later, lookalikes):
            if earlier != later:
                traits.setdefault((later, earlier), set()).add(kind)
    if not traits:
        return
    outlines = _outlines(con, repository, {commit_id for pair in traits for commit_id in pair})
    verdicts = {pair: _is_repeat(outlines[pair[0]], outlines[pair[1]], kinds) for pair, kinds in traits.items()}
    open_ids = {commit_id for pair, verdict in verdicts.items() if verdict is None for commit_id in pair}
    lines = _changed_lines(repository, {commit_id: outlines[commit_id] for commit_id in open_ids})
    repeats = [
        (later, earlier)
        for (later, earlier), verdict in verdicts.items()
        if verdict or (verdict is None and lines.get(later) and lines[later] <= lines.get(earlier, Counter()))
    ]
    con.execute("create or replace temp table picks (later varchar, earlier varchar)")
    database.append_plain_rows(con, "picks", ("later", "earlier"), repeats)
    con.execute(f"""
        update raw.updates set repeats = earlier from (select later, min(earlier) as earlier from picks group by later)
        where {own(repository)} and update_id = later
    """)


def _is_repeat(later: Outline, earlier: Outline, traits: set[str]) -> bool | None:
    """None where only the changed lines can tell."""
    if "cited" in traits or ("origin" in traits and (later.is_replayed or earlier.is_replayed)):
        # A conflict may have changed the lines, or a rename the paths.
        return 2 * len(later.paths & earlier.paths) > len(later.paths) or None
    return later.paths <= earlier.paths and (later.blobs <= earlier.blobs or None)


def _outlines(con: Connection, repository: Repository, commit_ids: Collection[str]) -> dict[str, Outline]:
    query = f"""
        select update_id, bool_or(updated_at != committed_at), list(path), list((old_blob_id, blob_id))
        from raw.updates join raw.changes using (source, update_id)
        where {own(repository)} and update_id in (select unnest(split(?, ' '))) group by update_id
    """
    rows = con.execute(query, [" ".join(commit_ids)]).fetchall()
    return {commit_id: Outline(replayed, set(paths), set(blobs)) for commit_id, replayed, paths, blobs in rows}


def _changed_lines(repository: Repository, outlines: dict[str, Outline]) -> dict[str, Counter[str]]:
    """The lines that each commit adds and removes, with their signs. For a binary file, its blob ids."""
    blob_ids = {
        commit_id: [blob_id for pair in outline.blobs for blob_id in pair]
        for commit_id, outline in outlines.items()
        if len(outline.paths) <= _MOST_FILES
    }
    found = {}
    for commit_id, patch in read_patches(repository, blob_ids):
        marks = ("+", "-", "index ") if "\nBinary files " in patch else ("+", "-")
        changed = (line for line in patch.split("\n") if line.startswith(marks))
        found[commit_id] = Counter(line for line in changed if not line.startswith(("+++ ", "--- ")))
    return found
