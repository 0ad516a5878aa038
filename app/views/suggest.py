"""I am changing this: what else must change?"""

import posixpath

import altair as alt
import streamlit as st
from parts import charts, controls, page, tables, text

from coupdate.api import Codebase
from coupdate.explore import changes, paths
from coupdate.short_paths import shorten


def name_first(path: str) -> str:
    """A tag shows only the start of its text."""
    folder, name = posixpath.split(path)
    return f"{name} · {path}" if folder and len(path) > 28 else path


def show_history(codebase: Codebase, path: str, given: tuple[str, ...]) -> None:
    updates, cited, history, _ = changes.evidence(codebase, path, given)
    with st.container(gap=None):
        text.heading(posixpath.basename(path))
        text.small(path)
    if given:
        whom = "your file" if len(given) == 1 else "one of your files"
        st.caption(f"It changed with {whom} in {text.count(len(updates), 'update')}. The reasons leave out large ones.")
    else:
        st.caption(f"It changed in {text.count(len(updates), 'update')}.")
    if history:
        kinds = {"both": "together", "suggested": "only this file", "given": "only yours"}
        rows = [row | {"changed": kinds[row["changed"]], "layer": list(kinds).index(row["changed"])} for row in history]
        colours = [charts.ORANGE, charts.BLUE, charts.GREY]
        bars = charts.over_time(rows).encode(
            color=charts.colour("changed", list(kinds.values()), colours, charts.LEGEND if given else None),
            order=alt.Order("layer:Q"),
            tooltip=["changed:N", "updates:Q"],
        )
        charts.show(bars, 210)
    if updates:
        columns = {"updated_at": tables.day("Date"), "subject": tables.words("Commit", 355)}
        columns |= {"update_id": tables.words("Id", 72), "author": "Author", "group_size": tables.number("Files")}
        columns |= {"changed_with": "With"} if len(given) > 1 else {}
        short_ids = {row["update_id"]: row["short_id"] for row in updates}
        tables.show("commits", updates, columns, lines=7, shorter=short_ids)
    if cited:
        columns = {"id": "Issue", "title": tables.words("Title", 320), "type": "Type"}
        tables.show("cited-issues", cited, columns, lines=6)


codebase = page.start(
    "What else changes?", "Say what you are changing, in any of these ways. More detail ranks better."
)
page.require_build(codebase)
known = codebase.files()
names = shorten(known)

left, right = st.columns(2)
with left:
    files = controls.select_many(
        "Files", "file", known, show=name_first, placeholder="Type part of a path", clears=["open"]
    )
    about = controls.text_box("Description", "about", "What the change is for", ["open"]) or ""
with right:
    issue = controls.issue(codebase, ["open"])
    diff = controls.text_box("Diff", "diff", "The output of git diff", ["open"]) or ""

if gone := [path for path in st.query_params.get_all("file") if path not in files]:
    text.problem(f"The link names files that the repository does not hold: {', '.join(gone)}")
if not (files or issue or about.strip() or diff.strip()):
    st.info("Choose a file to begin, or try one of the busiest:")
    for number, path in enumerate(known[:5]):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Try", key=f"try-{number}", on_click=controls.go, kwargs={"file": path})
            st.text(names[path])
    st.stop()

ranked, evidence = st.columns(2, gap="medium")
top = int(controls.chosen("top", ["10", "30"]) or 10)
found, notes = changes.suggestions(codebase, tuple(files), diff, about, issue, top)
for note in notes:
    text.problem(note)
if not found:
    st.info("Nothing in the history or the source points to another file. Add a description or a diff.")
    st.stop()
given = changes.given_files(files, diff)
opened = controls.chosen("open", known) or found[0]["path"]

with ranked:
    page.section(
        "Likely to change too",
        "Open a file to see the history behind it.",
        "The percentage is the probability that the file changes too, given that the change is not finished. "
        "*Easily forgotten* marks a file that `coupdate check` would warn about.",
    )
    if issue:
        st.caption("If this issue is already fixed, the model has seen the fix.")
    for number, row in enumerate(found):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            reasons = [paths.shorten_within(names, reason, given) for reason in row["reasons"]]
            text.suggestion(names.get(row["path"]) or row["path"], row["probability"], row["warn"], reasons)
            st.button(
                "Open",
                key=f"open-{number}",
                type="primary" if row["path"] == opened else "secondary",
                on_click=controls.go,
                kwargs={"open": row["path"]},
            )
    with st.container(horizontal=True):
        tables.download("suggestions", found, list(found[0]))
        if len(found) == top == 10:
            st.button("Show more", type="tertiary", on_click=controls.go, kwargs={"top": "30"})

with evidence, st.container(border=True):
    show_history(codebase, opened, tuple(path for path in given if path != opened))
