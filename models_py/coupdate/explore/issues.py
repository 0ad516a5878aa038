"""Issues with their predicted types."""

from typing import Any

from coupdate.explore.memory import Rows, remembered
from coupdate.issues import stored
from coupdate.issues.study.results import stored_study
from coupdate.warehouse.store import Warehouse


@remembered
def titles(warehouse: Warehouse) -> dict[str, str]:
    """An id and a title for each issue's key, newest first. The id names its tracker if there are several."""
    rows = warehouse.rows(
        """
        select issue_key,
            concat_ws(' · ', if(count(distinct tracker) over () > 1, issue_key, issue_id), left(title, 120)) as title
        from stg_issues order by created_at desc nulls last, issue_key
        """
    )
    return {row["issue_key"]: row["title"] for row in rows}


@remembered
def predictions(warehouse: Warehouse) -> dict[str, dict[str, Any]]:
    newest_first = stored.predictions(warehouse).sort("created", descending=True, nulls_last=True)
    return {row["issue_key"]: row for row in newest_first.to_dicts()}


@remembered
def likely_mislabelled(warehouse: Warehouse) -> Rows:
    from coupdate.issues import classify

    return classify.likely_mislabelled(stored.predictions(warehouse)).to_dicts()


@remembered
def types_by_label(warehouse: Warehouse) -> Rows:
    return warehouse.rows(
        """
        select coalesce(label, 'no label') as label, type, count(*) as issues
        from issue_predictions group by all order by all
        """
    )


@remembered
def certainty(warehouse: Warehouse) -> Rows:
    """Issues by tenths of their probability of being a bug."""
    return warehouse.rows(
        """
        select least(floor(bug_probability * 10), 9)::int * 10 as low, low || '%+' as band,
            coalesce(label, 'no label') as label, count(*) as issues
        from issue_predictions group by all order by all
        """
    )


@remembered
def study(warehouse: Warehouse) -> dict[str, Rows]:
    return {name: frame.to_dicts() for name, frame in stored_study(warehouse).items()}
