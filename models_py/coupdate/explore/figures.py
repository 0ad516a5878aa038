"""A chart as a file."""

import io
from collections.abc import Sequence
from typing import Any

import altair as alt

from coupdate.progress import printable

FORMATS = {"png": "image/png", "svg": "image/svg+xml"}
_WIDTH = 720


def saved(
    chart: Any, extension: str, title: str, notes: Sequence[str] = (), colours: Sequence[tuple[str, str]] = ()
) -> bytes:
    """An Altair chart under its title, on white whatever the app's theme is."""
    if colours:  # an empty layer brings their legend
        scale = alt.Scale(domain=[printable(name) for name, _ in colours], range=[colour for _, colour in colours])
        legend = alt.Legend(title=None, labelLimit=320)
        chart = chart + alt.Chart(alt.InlineData([])).mark_circle(opacity=1).encode(
            alt.Fill("name:N", scale=scale, legend=legend)
        )
    heading = alt.Title(title, subtitle=[*map(printable, notes)], anchor="start", offset=14)
    whole = chart.properties(width=_WIDTH, title=heading, padding=20, background="white")
    file = io.StringIO() if extension == "svg" else io.BytesIO()
    whole.configure_view(stroke=None).save(file, format=extension, scale_factor=2 if extension == "png" else 1)
    content = file.getvalue()
    return content.encode() if isinstance(content, str) else content
