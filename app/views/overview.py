"""What is loaded, and what stands out?"""

import posixpath
from typing import Any

import altair as alt
import streamlit as st
from parts import address, charts, controls, page, tables, text

from coupdate.explore import diagrams, overview, treemap
from coupdate.explore.memory import Rows, has_learned
from coupdate.progress import printable

DRAWN_HOTSPOTS = 60


def draw_hotspots(rows: Rows, size: str) -> None:
    folders, files = treemap.lay_out(rows, size)
    most = max(row["bug_fixes"] for row in files)
    tiles = [
        row | {"at": at, "name": printable(posixpath.basename(row["file"])), "is_dark": row["bug_fixes"] > 0.6 * most}
        for at, row in enumerate(files)
    ]
    corner: dict[str, Any] = {
        "x": alt.X("x:Q", axis=None, scale=alt.Scale(domain=[0, treemap.WIDTH], nice=False)),
        "y": alt.Y("y:Q", axis=None, scale=alt.Scale(domain=[treemap.HEIGHT, 0], nice=False)),
    }
    room = f"((datum.x2 - datum.x) * width / {treemap.WIDTH} - 8)"
    label: dict[str, Any] = {"align": "left", "baseline": "top", "dx": 4, "dy": 4, "fontSize": 12}
    label["limit"] = alt.ExprRef(f"max({room}, 1)")
    base = charts.of(tiles, "at", "file", "name", "is_dark", "x", "y", "x2", "y2", "bug_fixes", size)
    base = base.encode(**corner, tooltip=["file:N", alt.Tooltip("bug_fixes:Q", title="bug fixes"), f"{size}:Q"])
    heat = alt.Scale(domain=[0, most], range=["#f8e3d2", "#b33a08"], interpolate="rgb")
    boxes = base.mark_rect(stroke="white", strokeWidth=0.6, cursor="pointer").encode(
        x2="x2:Q",
        y2="y2:Q",
        fill=alt.Fill("bug_fixes:Q", scale=heat, legend=alt.Legend(title="Bug fixes", tickMinStep=1)),
    )
    fits = alt.ExprRef(f"{room} > 24 && datum.y2 - datum.y > 20 ? 1 : 0")
    names = base.mark_text(**label, opacity=fits, cursor="pointer").encode(
        text="name:N", color=alt.condition("datum.is_dark", alt.value("white"), alt.value("#26140a"))
    )
    headings = charts.of(folders, "folder", "x", "y", "x2").mark_text(**label, color="currentColor", fontWeight="bold")
    chart = boxes.add_params(controls.CLICKED) + names + headings.encode(**corner, text="folder:N")
    clicks = controls.clicks("hotspots", files, lambda row: address.visit(address.of_file(row["file"])))
    charts.show(chart, treemap.HEIGHT, "Bug hotspots", **clicks)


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
    "diagrams": ("UML diagrams", "The repository's class and component diagrams, as pictures or as text."),
}
if has_learned(codebase) and not diagrams.why_unread(codebase):
    found = found | {"diagrams": len(diagrams.staleness(codebase).rows)}
else:
    del FIGURES["diagrams"]  # none were looked for
page.figures({label: (f"{found[name]:,}", tooltip) for name, (label, tooltip) in FIGURES.items()})

left, right = st.columns([3, 2], gap="large")
with left:
    page.section("Activity", f"Updates in each {overview.period(codebase)}.")
    tips = [alt.Tooltip("start:T", title="from", formatType="utc", format="%Y-%m-%d"), "updates:Q", "authors:Q"]
    charts.show(charts.over_time(overview.activity(codebase)).encode(tooltip=tips), 220, "Activity")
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
    charts.show(sizes, 220, "Files in an update")

hotspots = overview.hotspots(codebase)
size = "lines" if any(row["lines"] for row in hotspots.rows) else "updates"
page.section("Bug hotspots", f"The files of code that bug fixes touched most often. Area shows {size}. Click one.")
if doubt := codebase.issues.doubt():
    text.problem(doubt)
if hotspots.rows:
    draw_hotspots(hotspots.rows[:DRAWN_HOTSPOTS], size)
    columns = {"file": tables.File("File"), "bug_fixes": tables.number("Bug fixes")}
    columns |= {"bugs": tables.number("Bugs")} if hotspots.rows[0]["bugs"] else {}
    columns |= {"updates": tables.number("Updates")} | ({"lines": tables.number("Lines")} if size == "lines" else {})
    columns |= {
        "last_fixed_at": tables.day("Last fixed"),
        "fix_share": tables.share("Share of fixes", "Of the updates that can be judged, the share that fixed a bug."),
    }
    tables.show("hotspots", hotspots.rows, columns, lines=8)
    text.notes(["From `coupdate report hotspots`:", *(line for line in hotspots.notes if line != doubt)])
else:
    st.info(hotspots.why_empty)

PAIR = {"first_file": tables.File("File"), "second_file": tables.File("Changes with")}
PAIR["updates"] = tables.number("Together", "The updates that changed both.")

page.section(
    "Strongest couplings",
    "Files that are each other's closest partner. Click a file for its page, or a figure for the pair's history.",
)
if strongest := overview.strongest_couplings(codebase):
    overlap = tables.share("Overlap", "Of the updates that changed either file, the share that changed both.")
    tables.show("couplings", strongest, PAIR | {"overlap": overlap}, lines=8, on_click=tables.open_pair)
else:
    st.info("No two files have changed together twice yet. Run `coupdate build` after more commits.")

page.section(
    "Hidden couplings", "Files in different folders that change together, although neither refers to the other."
)
if hidden := overview.hidden_couplings(codebase):
    chance = tables.share("Probability", "That a change to one of them needs the other.")
    tables.show("hidden-couplings", hidden, PAIR | {"probability": chance}, lines=8, on_click=tables.open_pair)
elif not page.is_unlearned(codebase):
    st.info("None was found: no such pair has changed together often enough.")

if imports := overview.imports(codebase):
    page.section("Imports", "The exports that are loaded.")
    tables.show("imports", imports, {name: name.replace("_", " ").capitalize() for name in imports[0]})
