"""Finds the UML class and component diagrams among images, and says which have gone stale."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from coupdate.settings import Settings


def model_version(settings: Settings, home: Path) -> str:
    """The digest of a build's model, and whether it can read text. Answers are kept while this stays the same."""
    from hashlib import sha256

    from coupdate.diagrams.files import SHIPPED_MODEL, ImageError, read_bytes
    from coupdate.diagrams.ocr import is_installed
    from coupdate.errors import CoupdateError

    if not settings.diagrams.enabled:
        return ""
    model = settings.diagrams.model_path(home) or SHIPPED_MODEL
    try:
        return sha256(read_bytes(model)).hexdigest()[:16] + "+text" * is_installed()
    except ImageError as error:
        raise CoupdateError(f"The setting diagrams.model names {model}: {error}.") from None
