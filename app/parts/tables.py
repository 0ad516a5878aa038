"""Tables, each with a CSV download that is safe in a spreadsheet."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import pyarrow as pa
import streamlit as st
from streamlit import column_config

from coupdate.explore import paths
from coupdate.explore.memory import Rows
from coupdate.progress import printable
from coupdate.rows import cell_text, to_csv
from parts import address, page

_ROW_HEIGHT = 30

Column = Any  # a heading, or one of Streamlit's column configurations


class File(NamedTuple):
    """A column of files, folders or components. Long paths are shortened, and a click leads to the path's page."""

    label: str
    width: int | None = None


def number(label: str, tooltip: str | None = None, shape: str = "localized") -> Column:
    return column_config.NumberColumn(label, help=tooltip, format=shape)


def score(label: str, tooltip: str | None = None) -> Column:
    return number(label, tooltip, "%.3f")


def share(label: str, tooltip: str | None = None) -> Column:
    return column_config.ProgressColumn(label, help=tooltip, format="percent", min_value=0, max_value=1, step=0.01)


def day(label: str) -> Column:
    return column_config.DatetimeColumn(label, format="YYYY-MM-DD")


def words(label: str, width: int | None) -> Column:
    return column_config.TextColumn(label, width=width)


def show(
    name: str,
    rows: Rows,
    columns: Mapping[str, Column],
    *,
    lines: int = 10,
    shorter: Mapping[str, str] | None = None,
    on_click: Callable[[dict[str, Any]], None] | None = None,
    saved: Sequence[str] = (),
) -> None:
    """`shorter` replaces texts on the screen. The download has them in full, and the `saved` columns if any are given.

    A click outside the `File` columns goes to `on_click` with its row, or without one to the row's first file.
    """
    files = [column for column, kind in columns.items() if isinstance(kind, File)]
    names = paths.short_names(page.shown()) if files else {}
    shown = {column: _cells(rows, column, names if column in files else shorter or {}) for column in columns}
    # Other rows make another table, which does not inherit this one's order and scrolling.
    key = f"table-{name}-{hash(tuple(map(str, next(iter(shown.values()), ()))))}"

    def clicked() -> None:
        for at, column in st.session_state[key].selection.cells:
            row = rows[at]
            if on_click and column not in files:
                on_click(row)
            elif path := row[column if column in files else files[0]]:
                address.visit(address.of_file(path))
        st.session_state[key] = {"selection": {"cells": []}}  # or the same cell could not be clicked again

    with st.container(gap=None, key=f"rows-{name}"):
        st.dataframe(
            pa.table(shown),
            column_config={
                column: words(kind.label, kind.width) if column in files else kind for column, kind in columns.items()
            },
            hide_index=True,
            placeholder="",
            row_height=_ROW_HEIGHT,
            height=_ROW_HEIGHT * min(max(len(rows), 1), lines) + 36,
            key=key,
            on_select=clicked if on_click or files else "ignore",
            selection_mode="single-cell",
            lazy=False,  # the browser searches only the rows that it has
        )
        download(name, rows, saved or list(columns))


def open_pair(row: dict[str, Any]) -> None:
    address.visit(address.of_file(row["first_file"], row["second_file"]))


def _cells(rows: Rows, column: str, shorter: Mapping[str, str]) -> list[object]:
    cells = (cell_text(row[column]) if isinstance(row[column], list) else row[column] for row in rows)
    return [printable(shorter.get(cell, cell)) if isinstance(cell, str) else cell for cell in cells]


def download(name: str, rows: Rows, columns: Sequence[str]) -> None:
    # Without the mark, Excel misreads UTF-8.
    save_button("CSV", lambda: to_csv(rows, columns).encode("utf-8-sig"), f"{name}.csv", "text/csv")


def save_button(label: str, content: Callable[[], bytes | str], file: str, media_type: str) -> None:
    """The `content` is made only on a click. A page offers each `file` once."""
    key = f"download-{file.removesuffix('.csv')}"
    st.download_button(
        label, content, file, media_type, key=key, on_click="ignore", type="tertiary", icon=":material/download:"
    )
