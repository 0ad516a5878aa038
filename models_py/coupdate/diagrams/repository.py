"""What a warehouse knows of its repository's images."""

from typing import Any

from coupdate.diagrams.files import MAX_BYTES, ImageError
from coupdate.warehouse.store import Warehouse

STALE_COLUMNS = (
    *("path", "kind", "drawn_at", "is_stale", "updates_since", "days_behind"),
    *("code_files", "changed_files", "deleted_files", "link", "code"),
)
CODE_COLUMNS = ("diagram", "file", "link", "updates_together", "updates_since", "is_deleted")


def images(warehouse: Warehouse) -> list[dict[str, Any]]:
    """Every image at the head, the likeliest diagrams first."""
    return warehouse.rows(
        """
        select path, is_static_uml, probability, kind, error from image_predictions
        order by probability desc nulls last, path
        """
    )


def image_bytes(warehouse: Warehouse, path: str) -> bytes:
    """An image as it was at the head when the warehouse was built."""
    found = warehouse.rows("select blob_id from image_predictions where path = ?", [path])
    if not found:
        raise ImageError(f"The warehouse holds no image at {path}.")
    repository = warehouse.repository()
    content = dict(repository.blobs([found[0]["blob_id"]], MAX_BYTES)) if repository else {}
    if (data := content.get(found[0]["blob_id"])) is None:
        raise ImageError(f"{path} is too large, or the repository no longer holds it.")
    return data


def stale_diagrams(warehouse: Warehouse) -> list[dict[str, Any]]:
    """Every static UML diagram, the stalest first. A whole repository's changes say least, so they come later."""
    return warehouse.rows(
        f"""
        select * replace (coalesce(code, []) as code) from (select {", ".join(STALE_COLUMNS)} from stale_diagrams)
        order by is_stale desc, link = 'repository', updates_since desc, path
        """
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
