"""What is loaded, and what stands out?"""

from typing import Any

import altair as alt
import streamlit as st
from parts import address, charts, page, tables, text

from coupdate.explore import overview, paths


def open_pair(row: dict[str, Any]) -> None:
    address.visit(address.of_file(row["first_file"], row["second_file"]))


codebase = page.start("Overview", "What is in this warehouse, and what stands out?")
page.require_build(codebase)
found = overview.contents(codebase)
if not found["updates"]:
    st.info("The history is empty. Commit something, or import a log with `coupdate build --log FILE`.")
    st.stop()

with st.container(gap=None):
    text.heading(found["name"])
    text.small(
        f"History from {found['first_update']:%Y-%m-%d} to {found['last_update']:%Y-%m-%d}. "
        f"Built on {found['built_at']:%Y-%m-%d at %H:%M} UTC."
    )
if lag := overview.lag(codebase):
    st.warning(f"{lag} Suggestions know today's files all the same. To update these figures now, run `coupdate build`.")

FIGURES = {
    "updates": ("Updates", "An update is one change: a commit, or on request all commits that cite one issue."),
    "files": ("Files", "The files that exist now."),
    "authors": ("Authors", None),
    "issues": ("Issues", "Import a tracker's export with `coupdate build --issues FILE`."),
    "diagrams": ("UML diagrams", "Class and component diagrams among the repository's images."),
}
for column, (name, (label, tooltip)) in zip(st.columns(len(FIGURES)), FIGURES.items(), strict=True):
    column.metric(label, f"{found[name]:,}", help=tooltip, border=True)

left, right = st.columns([3, 2], gap="large")
with left:
    page.section("Activity", f"Updates in each {overview.period(codebase)}.")
    tips = [alt.Tooltip("start:T", title="from", formatType="utc", format="%Y-%m-%d"), "updates:Q", "authors:Q"]
    charts.show(charts.over_time(overview.activity(codebase)).encode(tooltip=tips), 220)
with right:
    limit = found["group_size_limit"]
    page.section(
        "Files in an update",
        f"Updates of more than {limit} files (grey) make no pairs.",
        "The thesis calls this an update's *group size*. The limit is the setting `history.group_size_limit`.",
    )
    sizes = charts.of(overview.group_sizes(codebase)).mark_bar()
    sizes = sizes.encode(
        x=alt.X("files:N", sort=None, title=None, axis=alt.Axis(labelAngle=0, labelOverlap=False, labelFontSize=10)),
        y=charts.share_y("share", "Share of updates", None),
        color=charts.colour("counted", [True, False], [charts.BLUE, charts.GREY], None),
        tooltip=["files:N", "updates:Q", charts.share_tip("share")],
    )
    charts.show(sizes, 220)

names = paths.short_names(codebase)
PAIR = {"first_file": tables.words("File", 330), "second_file": tables.words("Changes with", 330)}
PAIR["updates"] = tables.number("Updates together")

page.section("Strongest couplings", "Files that are each other's closest partner. Click a pair for its history.")
if strongest := overview.strongest_couplings(codebase):
    overlap = tables.share("Overlap", "Of the updates that changed either file, the share that changed both.")
    tables.show("couplings", strongest, PAIR | {"overlap": overlap}, lines=8, shorter=names, on_click=open_pair)
else:
    st.info("No two files have changed together twice yet. Run `coupdate build` after more commits.")

page.section(
    "Hidden couplings", "Files in different folders that change together, although neither refers to the other."
)
if hidden := overview.hidden_couplings(codebase):
    chance = tables.share("Probability", "That a change to one of them needs the other.")
    tables.show("hidden-couplings", hidden, PAIR | {"probability": chance}, lines=8, shorter=names, on_click=open_pair)
elif not page.is_unlearned(codebase):
    st.info("None was found: no such pair has changed together often enough.")

page.section("Bug hotspots", "The files of code that bug fixes touched most often.")
if doubt := codebase.issues.doubt():
    text.problem(doubt)
hotspots = overview.hotspots(codebase)
if hotspots.rows:
    columns = {
        "file": tables.words("File", 330),
        "bug_fixes": tables.number("Bug fixes"),
        "updates": tables.number("All updates"),
        "lines": tables.number("Lines"),
        "last_fixed_at": tables.day("Last fixed"),
        "fix_share": tables.share("Share of fixes", "Of the updates that can be judged, the share that fixed a bug."),
    }
    tables.show(
        "hotspots",
        hotspots.rows,
        columns,
        lines=8,
        shorter=names,
        on_click=lambda row: address.visit(address.of_file(row["file"])),
    )
    st.caption(" ".join(line for line in hotspots.notes if line != doubt))  # the doubt quotes a user's labels
else:
    st.info(hotspots.why_empty)

if imports := overview.imports(codebase):
    page.section("Imports", "The exports that are loaded.")
    tables.show("imports", imports, {name: name.replace("_", " ").capitalize() for name in imports[0]})
