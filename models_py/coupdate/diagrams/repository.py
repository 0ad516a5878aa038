"""Reads the images that a warehouse knows from its repository."""

from coupdate.diagrams.files import MAX_BYTES, ImageError
from coupdate.sources.diagrams.paths import may_hold_diagram
from coupdate.warehouse.store import Warehouse


def image_bytes(warehouse: Warehouse, path: str) -> bytes:
    """An image, or a diagram's source, as it was at the head when the warehouse was built."""
    listing = "files" if may_hold_diagram(path) else "image_predictions"
    found = warehouse.rows(f"select blob_id from {listing} where path = ?", [path])
    if not found:
        raise ImageError(f"The warehouse holds no image at {path}.")
    repository = warehouse.repositories().holding(path)
    content = dict(repository.blobs([found[0]["blob_id"]], MAX_BYTES)) if repository else {}
    if (data := content.get(found[0]["blob_id"])) is None:
        raise ImageError(f"{path} is too large, or the repository no longer holds it.")
    return data
