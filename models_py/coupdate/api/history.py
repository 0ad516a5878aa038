"""The history behind a suggestion."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from coupdate.api.asking import at_present
from coupdate.api.codebase import Codebase
from coupdate.warehouse import database

_PRESENT = "(from py_indexed_files where as_of = (select max(as_of) from py_indexed_files))"
_TOUCHED = f"""
with touched as (
    select update_seq, coalesce(list(path order by path) filter (path != $path), []) as changed_with,
        case when not bool_or(path = $path) then 'given' when count(*) > 1 then 'both' else 'suggested' end as changed,
        changed = 'both' or len($given) = 0 as is_shared
    from (select update_seq, present.path from py_changes join {_PRESENT} as present using (file_id))
    where path = $path or list_contains($given, path)
    group by update_seq
)
"""
_UPDATES = """
select updated_at, subject, update_id, author, group_size, changed_with,
    if(regexp_full_match(update_id, '[0-9a-f]{40,}'), left(update_id, 7), update_id) as short_id
from touched join py_updates using (update_seq) where is_shared order by update_seq desc
"""
_ISSUES = """
select issue_id as id, title, type
from touched join py_update_issues using (update_seq) join stg_issues using (issue_key) where is_shared
group by issue_key, issue_id, title, type order by max(update_seq) desc, issue_key
"""
_PERIODS = """
, dated as (select updated_at, changed from touched join py_updates using (update_seq)),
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


def busiest_files(codebase: Codebase) -> list[str]:
    with at_present(codebase) as con:
        return database.column(con, _BUSIEST)


def history(codebase: Codebase, path: str, given: Sequence[str]) -> History:
    joint = codebase.joint_workspace()
    stored = {typed: joint.place(typed) if joint else typed for typed in (path, *given)}
    path, given = stored[path], [stored[typed] for typed in given]
    asked = {"path": path, "given": [other for other in given if other != path]}
    with at_present(codebase) as con:
        updates, issues, periods = (database.rows(con, _TOUCHED + end, asked) for end in (_UPDATES, _ISSUES, _PERIODS))
        unknown = database.column(con, _UNKNOWN, asked)
    return History(updates, issues, periods, sorted(typed for typed in stored if stored[typed] in unknown))
