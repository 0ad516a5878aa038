"""Telling bug fixes from commit messages, against the trackers: python benchmarks/fixes.py $REPOS $DATA

The truth is known for updates that cite an issue: a fix cites one of the type bug. The seed `fix_patterns` was chosen
on the earlier half of those in Jackrabbit and jQuery. Their later halves and all of Alloy are the test.
"""

import argparse
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import polars as pl
from scipy.stats import spearmanr

from coupdate import Codebase
from coupdate.cli.output import print_rows
from coupdate.pipeline.request import Request
from coupdate.warehouse.record import Stage

EXPORTS = {"jackrabbit": "jackrabbit.jira.xml.gz", "jquery": "jquery.trac.csv.gz", "alloy": "alloy.jira.json.gz"}
CHOSEN_UNTIL = {"jackrabbit": datetime(2009, 3, 19), "jquery": datetime(2011, 1, 19), "alloy": datetime.min}
TOP = 20
PLAIN_RULE = re.compile(r"\b(fix|bug)", re.IGNORECASE)

LINKED = """
with code as (
    select update_seq, list(path) as paths
    from (select update_seq, file_id from int_changes) join files using (file_id)
    where role in ('source', 'header') group by update_seq
)
select update_seq, any_value(message) as message, any_value(is_fix) as is_told, list(issue_id) as ids,
    any_value(int_updates.updated_at) as written_at,
    bool_or(lower(coalesce(type, '')) = 'bug') as is_bug, coalesce(any_value(paths), []) as paths
from int_updates join int_update_fixes using (update_seq) join int_update_issues using (update_seq)
join stg_issues using (issue_key) left join code using (update_seq)
where group_size <= 20 and update_seq in (
    select update_seq from int_changes join file_components using (file_id) where role in ('source', 'header')
)
group by update_seq order by update_seq
"""

Update = dict[str, Any]


def linked_updates(repo: Path, export: Path) -> list[Update]:
    """The updates of code that cite an issue. The issues are not classified, so the messages are the evidence."""
    with tempfile.TemporaryDirectory() as folder:
        codebase = Codebase(repo, warehouse=folder)
        codebase.refresh(Request(stage=Stage.PARTIAL, models=["bug_fixes"], issues=[export], check_imports=False))
        return codebase.rows(LINKED)


def scores(updates: Sequence[Update]) -> Iterator[dict[str, Any]]:
    """Besides single updates, how well the files' counts of fixes agree with the tracker's."""
    rules = {
        "coupdate": [update["is_told"] for update in updates],
        "fix or bug": [bool(PLAIN_RULE.search(update["message"])) for update in updates],
        "every update": [True] * len(updates),
    }
    paths = sorted({path for update in updates for path in update["paths"]})

    def by_file(chosen: Sequence[bool]) -> list[int]:
        counts = Counter(
            path for update, is_in in zip(updates, chosen, strict=True) if is_in for path in update["paths"]
        )
        return [counts[path] for path in paths]

    def top(counts: Sequence[int]) -> set[int]:
        return set(sorted(range(len(paths)), key=lambda at: -counts[at])[:TOP])

    truth = [update["is_bug"] for update in updates]
    for rule, told in rules.items():
        right = sum(one and other for one, other in zip(told, truth, strict=True))
        yield {
            "rule": rule,
            "updates": len(updates),
            "precision": right / sum(told),
            "recall": right / sum(truth),
            "rank correlation": float(spearmanr(by_file(told), by_file(truth)).statistic),
            f"of the top {TOP}": len(top(by_file(told)) & top(by_file(truth))),
        }


def audited(updates: Sequence[Update], labels: Path) -> list[Update]:
    """With the types that Herzig, Just and Zeller gave Jackrabbit's issues by hand."""
    bugs = set(pl.read_parquet(labels).filter(pl.col("type").str.to_lowercase() == "bug")["id"])
    return [update | {"is_bug": not bugs.isdisjoint(update["ids"])} for update in updates]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repos", type=Path)
    parser.add_argument("data", type=Path)
    args = parser.parse_args()
    parts: dict[str, Sequence[Update]] = {}
    for name, export in EXPORTS.items():
        updates = linked_updates(args.repos / name, args.data / "linked" / export)
        parts[f"{name}, chosen on"] = [update for update in updates if update["written_at"] < CHOSEN_UNTIL[name]]
        parts[f"{name}, test"] = later = [update for update in updates if update["written_at"] >= CHOSEN_UNTIL[name]]
        if name == "jackrabbit":
            parts[f"{name}, test, audited"] = audited(later, args.data / "issues" / "jackrabbit.parquet")
    print_rows([{"part": part} | row for part, updates in parts.items() if updates for row in scores(updates)], "table")


if __name__ == "__main__":
    main()
