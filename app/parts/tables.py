"""Tables, each with a CSV download that is safe in a spreadsheet."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pyarrow as pa
import streamlit as st
from streamlit import column_config

from coupdate.explore.memory import Rows
from coupdate.progress import printable
from coupdate.rows import cell_text, to_csv

MOST_ROWS = 5_000
_ROW_HEIGHT = 30

Column = Any  # a heading, or one of Streamlit's column configurations


def number(label: str, tooltip: str | None = None, shape: str = "localized") -> Column:
    return column_config.NumberColumn(label, help=tooltip, format=shape)


def score(label: str, tooltip: str | None = None) -> Column:
    return number(label, tooltip, "%.3f")


def share(label: str, tooltip: str | None = None) -> Column:
    return column_config.ProgressColumn(label, help=tooltip, format="percent", min_value=0, max_value=1, step=0.01)


def day(label: str) -> Column:
    return column_config.DatetimeColumn(label, format="YYYY-MM-DD")


def words(label: str, width: int) -> Column:
    return column_config.TextColumn(label, width=width)


def show(
    name: str,
    rows: Rows,
    columns: Mapping[str, Column],
    *,
    lines: int = 10,
    shorter: Mapping[str, str] | None = None,
    on_click: Callable[[dict[str, Any]], None] | None = None,
) -> None:
    """`shorter` replaces texts, such as long paths, on the screen. The download has every row in full."""

    def cell(value: object) -> object:
        if isinstance(value, str | list):
            return printable((shorter or {}).get(cell_text(value), cell_text(value)))
        return value

    def clicked() -> None:
        if on_click and (cells := st.session_state[f"table-{name}"].selection.cells):
            on_click(rows[cells[0][0]])

    with st.container(gap=None, key=f"rows-{name}"):
        st.dataframe(
            pa.table({column: [cell(row[column]) for row in rows[:MOST_ROWS]] for column in columns}),
            column_config=dict(columns),
            hide_index=True,
            placeholder="",
            row_height=_ROW_HEIGHT,
            height=_ROW_HEIGHT * min(max(len(rows), 1), lines) + 36,
            key=f"table-{name}",
            on_select=clicked if on_click else "ignore",
            selection_mode="single-cell",
        )
        if len(rows) > MOST_ROWS:
            st.caption(f"These are the first {MOST_ROWS:,} of {len(rows):,} rows. The download has them all.")
        download(name, rows, list(columns))


def download(name: str, rows: Rows, columns: Sequence[str]) -> None:
    st.download_button(
        "CSV",
        lambda: to_csv(rows, columns).encode("utf-8-sig"),  # without the mark, Excel misreads UTF-8
        f"{name}.csv",
        "text/csv",
        key=f"download-{name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )
