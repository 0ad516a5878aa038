"""Which parts of the system change together?"""

import posixpath
from collections import Counter
from typing import Any

import altair as alt
import streamlit as st
from parts import address, charts, controls, page, tables, text

from coupdate.explore import graph, paths
from coupdate.progress import printable

LABEL_LENGTH = 28


def clipped(label: str) -> str:
    half = LABEL_LENGTH // 2
    return printable(label if len(label) <= LABEL_LENGTH else f"{label[: half - 1]}…{label[-half:]}")


def label(node: dict[str, Any], folder: str) -> str:
    """A subsystem's takes two lines: its busiest file, and how many more it has."""
    name: str = node["name"]
    if node["kind"] == "subsystem":
        return f"{clipped(posixpath.basename(node['busiest']))}\nand {node['files'] - 1:,} more"
    if node["kind"] in graph.GROUPINGS:
        return clipped(name)
    return clipped(posixpath.basename(name) if node["kind"] == "file" else name.removeprefix(folder))


def enter(node: dict[str, Any]) -> None:
    if node["kind"] == "file":
        address.visit(address.of_file(node["name"]))
    else:
        controls.go(**{node["kind"]: node["name"]})


def draw(shown: graph.Map, key: str, by_subsystem: bool) -> None:
    folder = graph.shared_folder([node["name"] for node in shown.nodes])
    nodes = [node | {"label": label(node, folder), "at": at} for at, node in enumerate(shown.drawn_nodes)]
    for node in nodes:
        home = posixpath.dirname(node["name"]) if node["kind"] in ("file", "folder") else node["folder"]
        node["group"] = node["subsystem"] if by_subsystem else home or "(top)"
    groups = [name for name, _ in Counter(node["group"] for node in nodes if node["group"]).most_common(8)]
    for node in nodes:
        node["colour"] = charts.PALETTE[groups.index(node["group"])] if node["group"] in groups else charts.GREY

    unit = alt.Scale(domain=[0, 1])
    place: dict[str, Any] = {"x": alt.X("x:Q", axis=None, scale=unit), "y": alt.Y("y:Q", axis=None, scale=unit)}
    lines = charts.of(shown.drawn_links, "x", "y", "x2", "y2", "one", "other", "pairs", "probability", "strength")
    lines = lines.mark_rule(color=charts.GREY, opacity=0.45).encode(
        **place,
        x2="x2:Q",
        y2="y2:Q",
        strokeWidth=alt.StrokeWidth("strength:Q", scale=alt.Scale(type="sqrt", range=[0.4, 5]), legend=None),
        tooltip=["one:N", "other:N", "pairs:Q", charts.share_tip("probability", "highest probability")],
    )
    base = charts.of(nodes).encode(**place, tooltip=["name:N", "files:Q", "updates:Q", "busiest:N", "subsystem:N"])
    dots = base.mark_point(filled=True, opacity=1, cursor="pointer").encode(
        size=alt.Size("updates:Q", scale=alt.Scale(type="sqrt", range=[50, 650]), legend=None),
        color=alt.Color("colour:N", scale=None),
        shape=alt.condition("datum.kind == 'folder'", alt.value("square"), alt.value("circle")),
    )
    labels = base.mark_text(dy=15, baseline="top", fontSize=12, lineBreak="\n", lineHeight=12, color="currentColor")

    def clicked() -> None:
        for point in st.session_state[key].selection.node:
            enter(nodes[int(point["at"])])

    chart = lines + dots.add_params(alt.selection_point("node", fields=["at"])) + labels.encode(text="label:N")
    height = min(260 + 16 * len(nodes), 680)
    st.altair_chart(chart.properties(height=height, padding={"bottom": 24}), key=key, on_select=clicked)
    text.legend(
        (name if len(name) <= 48 else f"…{name[-47:]}", colour)
        for name, colour in zip(groups, charts.PALETTE, strict=False)
    )


codebase = page.start("Map", "Which parts of the system change together? Click one to go inside, down to its files.")
page.require_learning(codebase)
relation = graph.read_relation(codebase)
if not relation.links:
    st.info("No two files are related yet. Run `coupdate build` after more commits.")
    st.stop()

ways = {"subsystem": "Subsystems", "folder": "Folders"}
ways |= {kind: title for kind, title in graph.GROUPINGS.items() if graph.groups(codebase, kind)}
first, second, third, fourth = st.columns([1.05 * len(ways), 4, 0.9, 2.6], vertical_alignment="bottom")
with first:
    by = controls.switch("Group by", "by", ways, list(ways))
with fourth:
    tooltip = "Two files are linked when a change to one needs the other with at least this probability."
    threshold = controls.steps("Weakest link", "threshold", range(5, 100, 5), 15, "{}%", tooltip) / 100
with second:
    if by == "folder":
        inside = controls.select("Folder", by, graph.folders(codebase), placeholder="The whole repository")
        above = graph.parent(list(relation.files), inside or "")
        shown = graph.of_folder(codebase, inside or "", threshold)
    elif by in graph.GROUPINGS:
        named = sorted(set(graph.groups(codebase, by).values()))
        inside, above = controls.select(by.capitalize(), by, named, placeholder=f"All {by}s"), ""
        shown = graph.of_groups(codebase, by, inside, threshold)
    else:
        inside, above = controls.select("Subsystem", by, list(relation.subsystems), placeholder="All subsystems"), ""
        shown = graph.of_subsystem(codebase, inside, threshold) if inside else graph.of_subsystems(codebase, threshold)
third.button("Up", icon=":material/arrow_upward:", disabled=not inside, on_click=controls.go, kwargs={by: above})
if not shown.nodes:
    st.info("No files are related strongly enough to form a subsystem. Try the folders.")
    st.stop()

draw(shown, f"map-{by}-{inside}", by == "folder")
parts = "entries" if by == "folder" else "files" if inside else f"{by}s"
notes = [
    f"These are the busiest {len(shown.drawn_nodes)} of {len(shown.nodes):,} {parts}; the table has them all."
    if len(shown.nodes) > len(shown.drawn_nodes)
    else "",
    "A subsystem is a group of files that change together, shown by its busiest." if parts == "subsystems" else "",
    "A team has the files that its members changed more often than any other team did." if by == "team" else "",
    f"Size shows updates, and colour the main {'subsystem' if by == 'folder' else 'folder'}.",
    f"Lines are the {graph.LINKS_PER_NODE} strongest links of each." if shown.links else "No link is this strong.",
]
st.caption(" ".join(notes))

names = paths.short_names(codebase)
page.section(f"All {parts}", "Click one to go inside.")
columns = {"name": tables.words("Name", 380), "files": tables.number("Files"), "updates": tables.number("File updates")}
columns |= {"links": tables.number("Links"), "busiest": "Busiest file"}
if parts == "files":
    del columns["files"], columns["busiest"]
tables.show("map-parts", shown.nodes, columns, shorter=names, on_click=enter)
if shown.links:
    page.section("All links", "The strongest first.")
    columns = {"one": tables.words("Between", 330), "other": tables.words("And", 330)}
    columns |= {"pairs": tables.number("Pairs of files"), "probability": tables.share("Highest probability")}
    tables.show("map-links", shown.links, columns, shorter=names)
