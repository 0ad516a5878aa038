"""Issues with their predicted types."""

from typing import Any, NamedTuple

from coupdate.api import Codebase
from coupdate.errors import CoupdateError
from coupdate.explore.memory import Rows, remembered

_MOST_MATCHES = 8


class Search(NamedTuple):
    key: str | None  # if the text names one issue
    titles: dict[str, str]  # of that one, or else of the newest whose titles have all of its words
    note: str


@remembered
def are_loaded(codebase: Codebase) -> bool:
    return bool(codebase.rows("select 1 from stg_issues limit 1"))


@remembered
def search(codebase: Codebase, typed: str) -> Search:
    known = titles(codebase)
    try:
        key = codebase.issues.find(typed)
    except CoupdateError as error:
        words = typed.lower().split()
        found = [key for key, title in known.items() if all(word in title.lower() for word in words)]
        first = {key: known[key] for key in found[:_MOST_MATCHES]}
        return Search(None, first, f"Choose one ({len(first)} of {len(found):,} matches):" if found else str(error))
    return Search(key, {key: known[key]}, "")


@remembered
def titles(codebase: Codebase) -> dict[str, str]:
    """An id and a title for each issue's key, newest first. The id names its tracker if there are several."""
    rows = codebase.rows(
        """
        select issue_key,
            concat_ws(' · ', if(count(distinct tracker) over () > 1, issue_key, issue_id), left(title, 120)) as title
        from stg_issues order by created_at desc nulls last, issue_key
        """
    )
    return {row["issue_key"]: row["title"] for row in rows}


@remembered
def predictions(codebase: Codebase) -> dict[str, dict[str, Any]]:
    newest_first = codebase.issues.classified().sort("created", descending=True, nulls_last=True)
    return {row["issue_key"]: row for row in newest_first.to_dicts()}


@remembered
def likely_mislabelled(codebase: Codebase) -> Rows:
    return codebase.issues.likely_mislabelled(codebase.issues.classified()).to_dicts()


@remembered
def types_by_label(codebase: Codebase) -> Rows:
    return codebase.rows(
        """
        select coalesce(label, 'no label') as label, type, count(*) as issues
        from issue_predictions group by all order by all
        """
    )


@remembered
def certainty(codebase: Codebase) -> Rows:
    """Issues by tenths of their probability of being a bug."""
    return codebase.rows(
        """
        select least(floor(bug_probability * 10), 9)::int * 10 as low, low || '%+' as band,
            coalesce(label, 'no label') as label, count(*) as issues
        from issue_predictions group by all order by all
        """
    )


@remembered
def study(codebase: Codebase) -> dict[str, Rows]:
    return {name: frame.to_dicts() for name, frame in codebase.issues.stored_study().items()}
