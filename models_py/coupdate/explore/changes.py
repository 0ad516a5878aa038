"""Suggestions, and the history behind one."""

from collections.abc import Sequence
from dataclasses import asdict

from coupdate import api
from coupdate.explore.memory import Rows, remembered
from coupdate.warehouse.store import Warehouse

_SHARED = """
with touched as (
    select update_seq, list(files.path order by files.path) filter (files.path != $path) as changed_with
    from int_changes join files using (file_id)
    where files.path = $path or list_contains($given, files.path)
    group by update_seq
    having bool_or(files.path = $path) and (len($given) = 0 or count(*) > 1)
),
shared as (from touched join int_updates using (update_seq))
"""


def suggestions(warehouse: Warehouse, files: Sequence[str], diff: str, about: str, issue: str | None, top: int) -> Rows:
    return _suggestions(warehouse, tuple(files), diff, about, issue, top)


@remembered
def _suggestions(
    warehouse: Warehouse, files: tuple[str, ...], diff: str, about: str, issue: str | None, top: int
) -> Rows:
    found = api.suggest(files, diff=diff or None, about=about or None, issue=issue, top=top, warehouse=warehouse)
    return [asdict(suggestion) for suggestion in found]


def given_files(files: Sequence[str], diff: str) -> tuple[str, ...]:
    return tuple(api.Question(files, diff).given)


@remembered
def shared_updates(warehouse: Warehouse, path: str, given: tuple[str, ...]) -> Rows:
    """The updates that changed the file together with any given one (without any: all of its own), latest first."""
    return warehouse.rows(
        f"""{_SHARED}
        select updated_at, subject, update_id, author, group_size, coalesce(changed_with, []) as changed_with,
            if(regexp_full_match(update_id, '[0-9a-f]{{40,}}'), left(update_id, 7), update_id) as short_id
        from shared order by update_seq desc
        """,
        {"path": path, "given": list(given)},
    )


@remembered
def shared_issues(warehouse: Warehouse, path: str, given: tuple[str, ...]) -> Rows:
    """The issues that those updates cite, latest first."""
    return warehouse.rows(
        f"""{_SHARED}
        select issue_id as id, title, type, count(*) as updates
        from shared join int_update_issues using (update_seq) join stg_issues using (issue_key)
        group by issue_key, issue_id, title, type order by max(update_seq) desc, issue_key
        """,
        {"path": path, "given": list(given)},
    )


@remembered
def pair_history(warehouse: Warehouse, path: str, given: tuple[str, ...]) -> Rows:
    """Updates in each year (or month, if there are few years) by what they `changed`: both, suggested or given."""
    return warehouse.rows(
        """
        with touched as (
            select updated_at, case
                when not bool_or(files.path = $path) then 'given' when count(*) > 1 then 'both' else 'suggested'
            end as changed
            from int_changes join files using (file_id) join int_updates using (update_seq)
            where files.path = $path or list_contains($given, files.path)
            group by update_seq, updated_at
        ),
        unit as (select date_diff('month', min(updated_at), max(updated_at)) < 48 as monthly from touched)
        select date_trunc(if(monthly, 'month', 'year'), updated_at) as start,
            start + to_months(if(monthly, 1, 12)) as until, changed, count(*) as updates
        from touched, unit group by start, monthly, changed order by start, changed
        """,
        {"path": path, "given": list(given)},
    )
