"""Images as the app shows them. Each is drawn anew as a PNG, so a browser never opens a repository's own file."""

import io
from pathlib import Path

from PIL import Image

from coupdate.diagrams import classify, repository
from coupdate.diagrams.images import decode
from coupdate.explore.memory import Rows, remembered
from coupdate.warehouse.store import Warehouse

_THUMBNAIL = (480, 320)
_LARGEST = (1400, 1400)


@remembered
def gallery(warehouse: Warehouse) -> Rows:
    """Every image. Static UML diagrams come first, the stalest at the top, and have their staleness columns."""
    images = {row["path"]: row for row in repository.images(warehouse)}
    stale = [images.pop(row["path"]) | row for row in repository.stale_diagrams(warehouse)]
    return stale + [dict.fromkeys(repository.STALE_COLUMNS) | row for row in images.values()]


def model(warehouse: Warehouse) -> Path | None:
    return warehouse.settings().diagrams.model_path(warehouse.home()) if warehouse.exists() else None


@remembered
def thumbnail(warehouse: Warehouse, path: str, with_overlay: bool) -> bytes:
    """All have one size, so that a gallery's rows line up."""
    data = repository.image_bytes(warehouse, path)
    picture = decode(classify.overlay(data) if with_overlay else data, "RGB")
    picture.thumbnail(_THUMBNAIL)
    card = Image.new("RGB", _THUMBNAIL, "white")
    card.paste(picture, ((card.width - picture.width) // 2, (card.height - picture.height) // 2))
    return _png(card)


def viewable(data: bytes) -> bytes:
    picture = decode(data, "RGB")
    picture.thumbnail(_LARGEST)
    return _png(picture)


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()
