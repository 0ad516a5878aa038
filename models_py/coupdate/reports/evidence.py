"""How a report tells bug fixes from other updates: by the issues that they cite, or by their messages."""

from typing import Any

from coupdate.errors import CoupdateError
from coupdate.reports.scope import Scoped

MODELS = ("py_fix_evidence", "py_update_issues", "issue_predictions")
KINDS = ("issues", "messages")


def using(warehouse: Scoped, evidence: str | None) -> Scoped:
    """By default the issues, if an update of the period cites a real bug."""
    if evidence not in (None, *KINDS):
        raise CoupdateError(f"The evidence is {' or '.join(KINDS)}.")
    return warehouse.having(evidence=evidence)


def summary(warehouse: Scoped) -> dict[str, Any]:
    [found] = warehouse.rows("from py_fix_evidence")
    return found


def described(warehouse: Scoped, found: dict[str, Any]) -> list[str]:
    """Notes on the evidence, from its `summary`."""
    if not (found["bug_fixes"] or (found["covered_updates"] and found["evidence"] == "messages")):
        return [why_none(warehouse, found)]
    counts = f"{found['bug_fixes']:,} of {found['covered_updates']:,} updates"
    if found["evidence"] == "messages":
        notes = [f"Fixes are told from commit messages: {counts}."]
        if warehouse.variables.get("evidence"):
            return notes
        if not _has_issues(warehouse):
            return [f"{notes[0]} A tracker's export is surer: add one with --issues FILE."]
        return [*notes, why_no_bugs(warehouse)]
    notes = [f"Fixes are the updates that cite a real bug: {counts}, from {found['first_day']} to {found['last_day']}."]
    if outside := found["updates"] - found["covered_updates"]:
        notes.append(
            f"The export's period leaves out {outside:,} update{'s' * (outside != 1)}, and so does the share of fixes. "
            "To judge all updates by their messages, give --evidence messages."
        )
    return notes


def why_none(warehouse: Scoped, found: dict[str, Any]) -> str:
    """Why no update is a fix."""
    if not found["updates"]:
        return "The warehouse holds no history. Build it in a repository, or add a log with --log FILE."
    if found["evidence"] == "issues":
        return why_no_bugs(warehouse)
    if not found["covered_updates"]:
        return "The updates have no messages to tell fixes by. Export the log with them."
    no_issues = "" if _has_issues(warehouse) else ", and there are no issues. Add an export with --issues FILE"
    return f"No message of an update that changed code tells of a fix{no_issues}."


def why_no_bugs(warehouse: Scoped) -> str:
    if not _has_issues(warehouse):
        return "There are no issues. Add an export with --issues FILE."
    if not warehouse.rows("select 1 from py_update_issues limit 1"):
        return "No update cites an issue. If the messages cite them in an unusual way, set imports.issue_pattern."
    if not warehouse.rows("select 1 from issue_predictions where is_bug limit 1"):
        return (
            "No issue is labelled a bug, or without a label reads like one. If the export has bugs, "
            "add their type or label to the seed issue_labels.csv (`coupdate init-dbt`)."
        )
    where = "of that period" if warehouse.scope.has_period else "within history.group_size_limit"
    return f"No update {where} cites a real bug."


def _has_issues(warehouse: Scoped) -> bool:
    return bool(warehouse.rows("select 1 from issue_predictions limit 1"))
