"""What is known about one part of the code: a file, a folder or a component."""

import json
from typing import Any, NamedTuple

from coupdate.api import Codebase, tree
from coupdate.api.types import Report
from coupdate.explore import paths
from coupdate.explore.memory import Rows, remembered

_OWN_FILES = "select file_id from file_components where path in (select unnest($paths::text[]))"


class Part(NamedTuple):
    name: str  # a folder's ends in a slash
    kind: str  # file, folder or component
    paths: tuple[str, ...]  # with those of its deleted files


@remembered
def names(codebase: Codebase) -> list[str]:
    """The components, the files with the busiest first, and the folders."""
    files = paths.busiest_first(codebase)
    components = codebase.rows(
        "select distinct component from file_components where component is not null and not is_deleted order by 1"
    )
    return [*dict.fromkeys([*(row["component"] for row in components), *files, *paths.folders(codebase)])]


@remembered
def find(codebase: Codebase, typed: str) -> Part:
    """Takes what a report takes, such as a former path or a unique ending."""
    if typed in paths.short_names(codebase):
        return Part(typed, "file", (typed,))
    name, own, _ = tree.pick(codebase, typed)
    return Part(name, "file" if own == [name] else "folder" if name.endswith("/") else "component", tuple(own))


def _rows(codebase: Codebase, query: str, part: Part) -> Rows:
    return codebase.rows(query, {"paths": list(part.paths)})


@remembered
def files(codebase: Codebase, part: Part) -> Rows:
    """Those that exist, the busiest first."""
    query = """
        select path, files.role, component, updates, last_changed_at from files join file_components using (path)
        where path in (select unnest($paths::text[])) and not is_deleted order by updates desc, path
    """
    return _rows(codebase, query, part)


@remembered
def updates(codebase: Codebase, part: Part) -> Rows:
    query = f"""
        select updated_at, subject, author, group_size, update_id from py_updates
        where update_seq in (select update_seq from py_changes where file_id in ({_OWN_FILES}))
        order by updated_at desc, update_seq desc
    """
    return _rows(codebase, query, part)


@remembered
def fixes(codebase: Codebase, part: Part) -> Report:
    """A row for each fix and bug. As one group, a folder or component also has those of its deleted files."""
    groups: dict[str, Any] = (
        {} if part.kind == "file" else {"groups": dict.fromkeys(part.paths, part.name.rstrip("/")).get}
    )
    return codebase.report("fixes", files=part.name, stored=True, **groups)


@remembered
def partners(codebase: Codebase, part: Part) -> Rows:
    """The files outside it that changed with it, in updates small enough to make pairs."""
    query = f"""
        with own as (
            select distinct update_seq from py_changes
            where file_id in ({_OWN_FILES}) and group_size <= (select group_size_limit from py_contents)
        )
        select files.path as partner, count(*) as together, count(*) / (select count(*) from own) as share
        from py_changes join own using (update_seq) join files using (file_id)
        where file_id not in ({_OWN_FILES}) group by files.path order by together desc, partner
    """
    return _rows(codebase, query, part)


@remembered
def owners(codebase: Codebase, part: Part) -> Rows:
    """The mart `knowledge`, as `report owners` reads it. `lines` is empty where they are not counted."""
    with codebase.reading() as rows:
        if part.kind != "file":
            rows("set variable files_by = 'given'")
            rows("set variable given_groups = ?", [json.dumps([(path, part.name) for path in part.paths])])
        return rows(
            """
            select author, share, lines::bigint as lines, commits, last_changed_at, has_left from knowledge
            where entity = ? order by round(share, 9) desc, last_changed_at desc, author
            """,
            [part.name],
        )


@remembered
def trend(codebase: Codebase, part: Part, is_whole: bool) -> Report:
    """A row a quarter, for the report's usual time or, if it `is_whole`, since the part's first update."""
    since = {"since": own[-1]["updated_at"].date()} if is_whole and (own := updates(codebase, part)) else {}
    return codebase.report("trends", files=part.name, stored=True, **since)


@remembered
def routine_period(codebase: Codebase) -> dict[str, Any] | None:
    """The `first` and `last` date of the updates whose routines a report has read, if one has."""
    (period,) = codebase.rows(
        """
        select min(landed_at) as first, max(landed_at) as last
        from py_updates semi join routine_changes using (update_seq)
        """
    )
    return period if period["first"] else None


@remembered
def changed_routines(codebase: Codebase, part: Part) -> Rows:
    query = """
        select file, routine, max(line) as line, max(lines) as lines, count(distinct update_seq) as updates,
            count(distinct fixes.update_seq) as bug_fixes
        from routine_changes left join (select distinct update_seq from bug_fixes) as fixes using (update_seq)
        where routine != '' and file in (select unnest($paths::text[]))
        group by file, routine order by updates desc, file, line
    """
    return _rows(codebase, query, part) if routine_period(codebase) else []


def routines(codebase: Codebase, part: Part, source: list[str] | None) -> Rows:
    """The routines of a file's `source` today, with what has been read of their history. For more files, only that."""
    changed = changed_routines(codebase, part)
    if source is None:
        return changed
    counts = {row["routine"]: row for row in changed}
    unchanged = {"file": part.name, "updates": 0, "bug_fixes": 0}
    found = [counts.get(row["routine"], unchanged) | row for row in tree.routines(part.name, source)]
    return sorted(found, key=lambda row: (-row["updates"], row["line"]))


@remembered
def coupled_routines(codebase: Codebase, part: Part) -> Rows:
    if not routine_period(codebase):
        return []
    rows = codebase.report("routine-coupling", files=part.name, stored=True, depth=0).rows
    return sorted(rows, key=lambda row: (-row["updates"], -row["degree"]))
