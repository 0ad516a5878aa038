"""A chart as a file."""

import io
from typing import Any

FORMATS = {"png": "image/png", "svg": "image/svg+xml"}
_WIDTH = 720


def saved(chart: Any, title: str, extension: str) -> bytes:
    """An Altair chart under its title, on white whatever the app's theme is."""
    whole = chart.properties(width=_WIDTH, title=title, padding=20, background="white")
    file = io.StringIO() if extension == "svg" else io.BytesIO()
    whole.configure_view(stroke=None).save(file, format=extension, scale_factor=2 if extension == "png" else 1)
    content = file.getvalue()
    return content.encode() if isinstance(content, str) else content
