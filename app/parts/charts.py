"""What the charts share. The colours read on light and on dark."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from coupdate.explore import figures
from coupdate.explore.memory import Rows
from parts import tables, text

BLUE, ORANGE, GREEN, GREY = "#3b89da", "#e06c2b", "#1fa583", "#8d949e"
PALETTE = (BLUE, ORANGE, GREEN, "#c96fb0", "#d1a416", "#8672d9", "#56bfd9", "#a0714f", "#8aad3a", "#e0566b")


def legend(columns: int = 4, title: str | None = None, drawn: Sequence[str] = ()) -> alt.Legend:
    """In rows of so many `columns`, since one long row would run off a narrow chart. It may list only the `drawn`."""
    values = list(dict.fromkeys(drawn)) or alt.Undefined
    return alt.Legend(orient="top", title=title, columns=columns, values=values, labelLimit=140, offset=10)


LEGEND = legend()


def of(rows: Rows, *columns: str) -> alt.Chart:
    return alt.Chart(pd.DataFrame(rows, columns=list(columns) or None))


def show(
    chart: Any,
    height: int,
    title: str,
    *,
    notes: Sequence[str] = (),
    colours: Sequence[tuple[str, str]] = (),
    **selection: Any,
) -> DeltaGenerator:
    """The chart, and buttons that save it under its `title` and `notes`. `selection` is for `st.altair_chart`.

    `colours` names those of a chart that has no legend of its own. Gives the row of buttons, which can take more.
    """
    chart = chart.properties(height=height)
    name = "-".join(re.findall(r"\w+", title.lower()))
    if colours:
        text.legend(colours)
    with st.container(gap=None):
        st.altair_chart(chart, width="stretch", **selection)
        with (buttons := st.container(horizontal=True)):
            for extension, media_type in figures.FORMATS.items():
                content = partial(figures.saved, chart, extension, title, notes, colours)
                tables.save_button(extension.upper(), content, f"{name}.{extension}", media_type)
    return buttons


def colour(
    field: str, names: Sequence[str | bool], colours: Sequence[str] = PALETTE, legend: Any = LEGEND
) -> alt.Color:
    return alt.Color(f"{field}:N", scale=alt.Scale(domain=list(names), range=list(colours)), legend=legend)


def with_own_colours(chosen: list[str]) -> list[str]:
    """As many of the `chosen` as the palette tells apart."""
    if len(chosen) > len(PALETTE):
        st.warning(f"Only the first {len(PALETTE)} of these {len(chosen)} are drawn, since colours would repeat.")
    return chosen[: len(PALETTE)]


def share_x(field: str, title: str, top: float | None = 1) -> alt.X:
    return alt.X(f"{field}:Q", title=title, **_share(top))


def share_y(field: str, title: str, top: float | None = 1) -> alt.Y:
    return alt.Y(f"{field}:Q", title=title, **_share(top))


def _share(top: float | None) -> dict[str, Any]:
    return {"axis": alt.Axis(format="%", tickCount=5), "scale": alt.Scale(domain=[0, top]) if top else alt.Scale()}


def share_tip(field: str, title: str | None = None) -> alt.Tooltip:
    return alt.Tooltip(f"{field}:Q", title=title or field.replace("_", " "), format=".1%")


def named_y(field: str) -> alt.Y:
    """Names down the side, in the order of the rows."""
    return alt.Y(
        f"{field}:N", sort=None, title=None, axis=alt.Axis(labelLimit=300, labelOverlap=False, labelFlush=False)
    )


def diagonal(top: float = 1) -> Any:
    line = of([{"x": 0, "y": 0}, {"x": top, "y": top}]).mark_line(color=GREY, strokeDash=[4, 4], strokeWidth=1)
    return line.encode(x="x:Q", y="y:Q")


def over_time(rows: Rows, field: str = "updates") -> Any:
    """Bars from each row's `start` to its `until`."""
    return (
        of(rows)
        .mark_bar(color=BLUE, orient="vertical", x2Offset=-1)
        .encode(
            x=alt.X("start:T", title=None, scale=alt.Scale(type="utc"), axis=alt.Axis(tickCount=7)),
            x2="until:T",
            y=alt.Y(f"{field}:Q", title=field.capitalize(), stack="zero", axis=alt.Axis(tickMinStep=1)),
        )
    )
