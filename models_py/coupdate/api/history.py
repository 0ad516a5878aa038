"""The history behind a suggestion."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from coupdate.api.asking import as_asked, at_present
from coupdate.api.codebase import Codebase
from coupdate.ranking.answering.wording import short_id as short_id
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_PRESENT = "(from py_indexed_files where as_of = (select max(as_of) from py_indexed_files))"
_TOUCHED = f"""
with touched as (
    select update_seq, coalesce(list(path order by path) filter (path != $path), []) as changed_with,
        case when not bool_or(path = $path) then 'given' when count(*) > 1 then 'both' else 'suggested' end as changed,
        changed = 'both' or len($given) = 0 as is_shared,
        case when list_contains($hidden::int[], update_seq) then 'change'
            when max(group_size) > $largest::int then 'large' end as left_out
    from (select update_seq, group_size, present.path from py_changes join {_PRESENT} as present using (file_id))
    where path = $path or list_contains($given, path)
    group by update_seq
)
"""
_UPDATES = """
select updated_at, subject, update_id, author, group_size, changed_with, left_out
from touched join py_updates using (update_seq) where is_shared order by update_seq desc
"""
_ISSUES = """
select issue_id as id, title, type, max(updated_at) as cited_at
from touched join py_updates using (update_seq) join py_update_issues using (update_seq)
join (select issue_key, issue_id, title, type from stg_issues) using (issue_key) where is_shared and left_out is null
group by issue_key, issue_id, title, type order by cited_at desc, issue_key
"""
_PERIODS = """
, dated as (select updated_at, changed from touched join py_updates using (update_seq) where left_out is null),
unit as (select date_diff('month', min(updated_at), max(updated_at)) < 48 as monthly from dated)
select date_trunc(if(monthly, 'month', 'year'), updated_at) as start,
    start + to_months(if(monthly, 1, 12)) as until, changed, count(*) as updates
from dated, unit group by start, monthly, changed order by start, changed
"""
_UNKNOWN = f"select unnest(list_prepend($path, $given::text[])) as path except select path from {_PRESENT} order by 1"
_BUSIEST = f"""
select present.path from {_PRESENT} as present left join files using (file_id)
order by coalesce(files.updates, 0) desc, present.path
"""


class History(NamedTuple):
    updates: list[dict[str, Any]]  # latest first
    issues: list[dict[str, Any]]  # that those updates cite
    periods: list[dict[str, Any]]  # updates a year or a month, by what they `changed`: both, suggested or given
    unknown: list[str]  # the paths that were asked about and name no file


class Given(NamedTuple):
    """What `suggest` was given. With neither, that is the working tree's change."""

    files: Sequence[str] = ()
    diff: str | None = None


def busiest_files(codebase: Codebase) -> list[str]:
    with at_present(codebase) as con:
        return database.column(con, _BUSIEST)


def history(codebase: Codebase, path: str, given: Sequence[str]) -> History:
    joint = codebase.joint_workspace()
    stored = {typed: joint.place(typed) if joint else typed for typed in (path, *given)}
    path, given = stored[path], [stored[typed] for typed in given]
    with at_present(codebase) as con:
        found = _read(con, path, given)
    return found._replace(unknown=sorted(typed for typed in stored if stored[typed] in found.unknown))


def behind(codebase: Codebase, path: str, given: Given) -> History:
    """The history that the reasons for a suggested `path` count, with the given files read as `suggest` read them.

    An update that they do not count is `left_out`, as too `large` or as part of the `change` itself.
    """
    with as_asked(codebase, given.files, codebase.diff_from_root(given.diff)) as (con, question, hidden):
        largest = database.scalar(con, "select group_size_limit from py_contents")
        found = _read(con, path, question.given, largest, hidden)
    now = {edit.old_path: edit.path for edit in question.edits}
    for update in found.updates:
        update["changed_with"] = [now.get(other, other) for other in update["changed_with"]]
    return found


def _read(
    con: Connection, path: str, given: Sequence[str], largest: int | None = None, hidden: Sequence[int] = ()
) -> History:
    asked = {"path": path, "given": [other for other in given if other != path]}
    counted = asked | {"largest": largest, "hidden": [*hidden]}
    updates, issues, periods = (database.rows(con, _TOUCHED + end, counted) for end in (_UPDATES, _ISSUES, _PERIODS))
    updates = [update | {"short_id": short_id(update["update_id"])} for update in updates]
    return History(updates, issues, periods, database.column(con, _UNKNOWN, asked))
