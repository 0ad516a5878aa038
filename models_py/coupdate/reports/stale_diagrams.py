"""A repository's UML diagrams, and what is out of date in them."""

from typing import Any

from coupdate.errors import CoupdateError
from coupdate.reports.report import Report
from coupdate.sources.diagrams.paths import is_drawing
from coupdate.warehouse.store import Warehouse

MODELS = ("stale_diagrams", "py_unread_diagrams", "py_pictured_names")
NOT_IN_LOGS = "An update log holds no images; run it in a git repository, without --log."
STALE_COLUMNS = (
    *("path", "kind", "drawn_at", "is_stale", "updates_since", "days_behind"),
    *("code_files", "changed_files", "deleted_files", "link", "code"),
    *("format", "verdict", "names", "matched_names", "findings"),
)
CODE_COLUMNS = ("diagram", "file", "link", "updates_together", "updates_since", "is_deleted")
NAME_COLUMNS = (
    *("diagram", "line", "kind", "owner", "name", "status", "finding", "new_name", "commit_id", "file", "file_line"),
    *("box_left", "box_top", "box_right", "box_bottom"),
)


def report(warehouse: Warehouse, *, files: bool = False, names: bool = False) -> Report:
    """A row for each diagram or, with `files` or `names`, for each file of its code or name that it shows."""
    if files and names:
        raise CoupdateError("Give either --files or --names.")
    found, diagrams, why_empty = images(warehouse), stale_diagrams(warehouse), None
    if not warehouse.settings().diagrams.enabled:
        why_empty = "No image was read, because diagrams.enabled is false in coupdate.toml."
    elif not diagrams:
        why_empty = f"Found no UML class or component diagram among {len(found):,} committed image(s), nor as text."
    notes = [why_empty] if why_empty else []
    skipped = warehouse.rows("from py_unread_diagrams order by path")
    partly_read = [row for row in skipped if row["is_partly_read"]]
    drawings = [row for row in skipped if row["error"] and not row["is_partly_read"] and is_drawing(row["path"])]
    for what, unread in (
        ("image(s) could not be read", [image for image in found if image["error"]]),
        ("diagram(s) could not be read", drawings),
        ("diagram(s) could be read only in part", partly_read),
    ):
        if unread:
            notes.append(f"{len(unread):,} {what}, such as {unread[0]['path']}: {unread[0]['error']}.")
    if blank := sum(not row["error"] for row in skipped):
        notes.append(f"The text of {blank:,} picture(s) was not read. That takes a build with the extra coupdate[ocr].")
    if names:
        return Report(NAME_COLUMNS, diagram_names(warehouse), why_empty, notes)
    if files:
        return Report(CODE_COLUMNS, diagram_code(warehouse), why_empty, notes)
    return Report(STALE_COLUMNS, diagrams, why_empty, notes)


def images(warehouse: Warehouse) -> list[dict[str, Any]]:
    """Every image at the head, the likeliest diagrams first."""
    return warehouse.rows(
        """
        select path, is_static_uml, probability, kind, error from image_predictions
        order by probability desc nulls last, path
        """
    )


def stale_diagrams(warehouse: Warehouse) -> list[dict[str, Any]]:
    """Every static UML diagram: the stale ones by their findings, then the fresh, then those with no link to code."""
    return warehouse.rows(
        f"""
        select * replace (coalesce(code, []) as code, coalesce(findings, []) as findings)
        from (select {", ".join(STALE_COLUMNS)} from stale_diagrams)
        order by is_stale desc nulls last, len(findings) desc, link = 'repository', updates_since desc, path
        """
    )


def diagram_names(warehouse: Warehouse, path: str | None = None) -> list[dict[str, Any]]:
    """The classes and members that one diagram, or each, shows."""
    return warehouse.rows(
        f"""
        select {", ".join(NAME_COLUMNS)} from diagram_names where diagram = coalesce(?, diagram)
        order by diagram, box, position
        """,
        [path],
    )


def diagram_code(warehouse: Warehouse, path: str | None = None) -> list[dict[str, Any]]:
    """The source files that one diagram, or each, may show."""
    return warehouse.rows(
        f"""
        select {", ".join(CODE_COLUMNS)} from diagram_code where diagram = coalesce(?, diagram)
        order by diagram, updates_together desc, updates_since desc, file
        """,
        [path],
    )
