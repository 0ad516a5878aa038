"""The panel with the history that a file shares with others."""

import altair as alt
import streamlit as st

from coupdate.api.types import History
from coupdate.explore import changes, overview, paths
from coupdate.explore.memory import Rows
from parts import address, charts, page, tables, text

_MOST_NAMED = 5
_CHANGED = {"both": "together", "suggested": "only this file", "given": "without it"}


def show(path: str, history: History, *, is_shared: bool, closes: str) -> None:
    """If it is not `is_shared`, the history is the file's own."""
    names, limit = paths.short_names(page.shown()), overview.contents(page.shown())["group_size_limit"]
    counts = changes.shared_counts(history)
    with page.panel("history", [closes]):
        text.show("strong", text.link(names.get(path, path), address.of_file(path)))
        told = [
            f"changed with {names.get(other, other)} in {text.count(counted, 'update')}"
            + (f", and in {left_out:,} more that do not count" if left_out else "")
            for other, counted, left_out in counts[:_MOST_NAMED]
        ]
        if not told:
            own = f"changed in {text.count(len(history.updates), 'update')}"
            told = ["has never changed with the given files" if is_shared else own]
        text.show("", "<br>".join(map(text.escaped, told)))
        if history.periods:
            _draw(history.periods, is_shared)
        if history.updates:
            _list(history.updates, limit, names_given=len(counts) > 1)
        if history.issues:
            st.caption("The issues that the counted updates cite, bugs or not:" if is_shared else "The cited issues:")
            columns = {"cited_at": tables.day("Cited"), "id": "Issue", "type": "Type", "title": "Title"}
            tables.show("cited-issues", history.issues, columns, lines=4)


def _draw(periods: Rows, is_shared: bool) -> None:
    rows = [row | {"changed": _CHANGED[row["changed"]], "layer": [*_CHANGED].index(row["changed"])} for row in periods]
    colours = [charts.ORANGE, charts.BLUE, charts.GREY]
    bars = charts.over_time(rows).encode(
        color=charts.colour("changed", [*_CHANGED.values()], colours, charts.LEGEND if is_shared else None),
        order=alt.Order("layer:Q"),
        tooltip=["changed:N", "updates:Q"],
    )
    charts.show(bars, 190, "Updates over time")


def _list(updates: Rows, limit: int, *, names_given: bool) -> None:
    counted = {None: "yes", "large": f"no, over {limit} files", "change": "no, this change"}
    rows = [row | {"counts": counted[row["left_out"]]} for row in updates]
    rows.sort(key=lambda row: row["updated_at"], reverse=True)
    columns = {"updated_at": tables.day("Date")} | ({"counts": "Counts"} if any(r["left_out"] for r in rows) else {})
    columns |= {"subject": tables.words("Commit", 290), "update_id": "Id", "author": "Author"}
    columns |= {"group_size": tables.number("Files")} | ({"changed_with": "With"} if names_given else {})
    tables.show("commits", rows, columns, lines=6, shorter={row["update_id"]: row["short_id"] for row in rows})
