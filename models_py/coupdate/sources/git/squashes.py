"""Marks the commits of a branch that was squashed into one commit, and later merged as well."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from coupdate.digests import digest
from coupdate.git.repository import Repository
from coupdate.sources.git.changes import compare
from coupdate.sources.git.graph import Graph, Join
from coupdate.sources.git.own_rows import own
from coupdate.sources.git.patch_rows import read_patches
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_MOST_LEVELS = 100  # of branches inside branches, since a commit is summed once for each branch around it
# What an edit elsewhere in a file changes in its diff. A binary file is known only by its blob ids.
_PLACES = re.compile(r"^(@@ .*|similarity index .*|index .*(?=\n--- ))\n", re.MULTILINE)

# The net change of some commits in a row, after each of them: a hash of its paths, and one of its blobs too.
# Each step takes the file's earlier state out of the running hash, and puts the new one in.
# Blob ids are hashed twice, or two files with one content would cancel each other out.
_SUMS = """
    with sides as (
        select update_id, path, if(old_path is null, old_blob_id, null) as old_blob_id, blob_id
        from raw.changes where source = $1
        union all
        select update_id, old_path, old_blob_id, null from raw.changes where source = $1 and old_path is not null
    ),
    changes as (
        from sides join (select update_id, position from raw.updates where source = $1 and not is_boundary)
        using (update_id)
    ),
    states as (
        select start, position, path, blob_id, first(old_blob_id) over own as original
        from (select start, unnest(range(start, stop)) as position from branches) left join changes using (position)
        window own as (partition by start, path order by position)
    ),
    hashed as (
        select
            *,
            if(original is distinct from blob_id, hash(path), 0) as named,
            if(original is distinct from blob_id, hash(hash(path, original, blob_id)), 0) as filled
        from states
    ),
    steps as (
        select
            start, position,
            xor(named, lag(named, 1, 0) over own) as named, xor(filled, lag(filled, 1, 0) over own) as filled
        from hashed window own as (partition by start, path order by position)
    ),
    sums as (
        select distinct start, position, bit_xor(named) over so_far as paths, bit_xor(filled) over so_far as contents
        from steps window so_far as (partition by start order by position)
    ),
    commits as (
        select position, bit_xor(hash(path)) as paths, bit_xor(hash(hash(path, old_blob_id, blob_id))) as contents
        from changes where old_blob_id is distinct from blob_id and position > $2 group by position
    )
    select start, position, paths, contents from sums semi join commits using (paths)
    union all
    select null, position, paths, contents from commits semi join sums using (paths)
    order by position
"""


_Name = TypeVar("_Name")


class _Stretch(NamedTuple):
    """A branch from its first commit to one of its own, by positions."""

    start: int
    end: int
    base: int  # the latest ancestor before the branch, or 0. The commits from there to `start` are unknown to it


class _Change(NamedTuple):
    """From one commit to a later one."""

    pair: str  # the later one's id and the earlier one's
    blob_ids: list[str]  # each file's, before and after
    growth: int  # in bytes


class _Keys(NamedTuple):
    """Something that a stretch and its squash must have in common."""

    stretches: dict[_Stretch, Hashable]
    commits: dict[int, Hashable]  # by position, in order


def mark_squashed(con: Connection, repository: Repository, graph: Graph, joins: Sequence[Join]) -> None:
    """Set `repeats` to the squash: a commit that the branch did not know, and that made its whole change so far.

    Equal blobs show that. Where the files had other edits meanwhile, equal diffs do.
    """
    ids = ["", *graph.nodes]
    branches = list(_shallow_enough(joins))
    stretches = {one[:2]: one for join in branches for one in _stretches(graph, ids, join) if one.base + 1 < one.start}
    if not stretches:
        return
    con.execute("create or replace temp table branches (start bigint, stop bigint)")
    starts = {start for start, _ in stretches}
    rows = ((join.brought.start, join.brought.stop) for join in branches if join.brought.start in starts)
    database.append_plain_rows(con, "branches", ("start", "stop"), rows)

    by_paths, by_contents = _Keys({}, {}), _Keys({}, {})
    oldest = min(stretch.base for stretch in stretches.values())
    for start, position, paths, contents in con.execute(_SUMS, [repository.source, oldest]).fetchall():
        if start is None:
            by_paths.commits[position], by_contents.commits[position] = paths, contents
        elif stretch := stretches.get((start, position)):
            by_paths.stretches[stretch], by_contents.stretches[stretch] = paths, contents
    squashes = _with_equal_diffs(repository, graph, ids, by_paths) | _match(by_contents)[0]

    for stretch, squash in sorted(squashes.items(), key=lambda found: found[0].end):
        con.execute(
            f"update raw.updates set repeats = ? where {own(repository)} and position between ? and ? "
            "and repeats is null and not is_merge",
            [ids[squash], stretch.start, stretch.end],
        )


def _shallow_enough(joins: Sequence[Join]) -> Iterator[Join]:
    outermost: list[tuple[int, int]] = []  # so far: each one's start and levels
    for join in joins:
        levels = 1
        while outermost and outermost[-1][0] >= join.brought.start:
            levels = max(levels, outermost.pop()[1] + 1)
        outermost.append((join.brought.start, levels))
        if levels <= _MOST_LEVELS:
            yield join


def _stretches(graph: Graph, ids: Sequence[str], join: Join) -> Iterator[_Stretch]:
    """One for each commit on the branch's own line of first parents."""
    start, bases = join.brought.start, dict[int, int]()
    for position in join.brought:
        parents = (graph.nodes[parent].position for parent in graph.nodes[ids[position]].parents)
        bases[position] = max((bases.get(parent, parent) for parent in parents), default=0)
    node = graph.nodes[join.side]
    while node.position >= start:
        yield _Stretch(start, node.position, bases[node.position])
        if not node.parents:
            return
        node = graph.nodes[node.parents[0]]


def _match(keys: _Keys) -> tuple[dict[_Stretch, int], list[int]]:
    """For each stretch the first commit that has its key and is unknown to it, and a list of all such commits."""
    positions = defaultdict[Hashable, list[int]](list)
    for position, key in keys.commits.items():
        positions[key].append(position)
    firsts, matched, listed = {}, list[int](), defaultdict[Hashable, int](int)
    for stretch, key in sorted(keys.stretches.items(), key=lambda item: item[0].base):
        alike = positions[key]
        first, stop = bisect_left(alike, stretch.base + 1), bisect_left(alike, stretch.start)
        if first < stop:
            firsts[stretch] = alike[first]
            matched += alike[max(first, listed[key]) : stop]
            listed[key] = max(listed[key], stop)
    return firsts, sorted(matched)


def _with_equal_diffs(repository: Repository, graph: Graph, ids: Sequence[str], by_paths: _Keys) -> dict[_Stretch, int]:
    """A change is diffed at most once, and only if another makes the same files grow by as many bytes."""
    stretches, commits = _match(by_paths)
    if not stretches:
        return {}
    of_stretch = _read_changes(repository, {one: (ids[one.end], ids[one.base]) for one in stretches if one.base})
    of_commit = _read_changes(
        repository, {at: (ids[at], parent) for at in commits for parent in graph.nodes[ids[at]].parents}
    )
    by_growth = _Keys(
        {one: (by_paths.stretches[one], change.growth) for one, change in of_stretch.items()},
        {at: (by_paths.commits[at], change.growth) for at, change in of_commit.items()},
    )
    stretches, commits = _match(by_growth)
    by_diff = _Keys(
        {one: (by_growth.stretches[one], diff) for one, diff in _diff_digests(repository, of_stretch, stretches)},
        {at: (by_growth.commits[at], diff) for at, diff in _diff_digests(repository, of_commit, commits)},
    )
    return _match(by_diff)[0]


def _read_changes(repository: Repository, ends: Mapping[_Name, tuple[str, str]]) -> dict[_Name, _Change]:
    blob_ids = defaultdict[str, list[str]](list)
    for change in compare(repository, [" ".join(pair) for pair in ends.values()]):
        blob_ids[change.update_id] += change.old_blob_id or "", change.blob_id or ""
    sizes = repository.sizes({blob_id for own_ids in blob_ids.values() for blob_id in own_ids if blob_id})

    def growth(own_ids: Sequence[str]) -> int:
        return sum(sizes.get(new, 0) - sizes.get(old, 0) for old, new in zip(own_ids[::2], own_ids[1::2], strict=True))

    return {name: _Change(f"{end} {base}", blob_ids[end], growth(blob_ids[end])) for name, (end, base) in ends.items()}


def _diff_digests(
    repository: Repository, changes: Mapping[_Name, _Change], wanted: Iterable[_Name]
) -> Iterator[tuple[_Name, str]]:
    """They stay the same whatever was edited elsewhere in the files.

    git merges two edits only if a line lies between them, so a squash without conflicts keeps one line of context.
    """
    names = {changes[name].pair.split()[0]: name for name in wanted}
    blob_ids = {changes[name].pair: changes[name].blob_ids for name in names.values()}
    for commit_id, patch in read_patches(repository, blob_ids, context=1):
        yield names[commit_id], digest(_PLACES.sub("", patch))
