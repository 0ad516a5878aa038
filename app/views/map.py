"""Which parts of the system change together?"""

import posixpath
import re
from collections import Counter
from typing import Any

import altair as alt
import streamlit as st
from parts import address, charts, controls, page, tables, text

from coupdate.explore import graph, paths, placement
from coupdate.explore.memory import Rows
from coupdate.progress import printable

NARROW = 800  # pixels of the picture, below which a label has fewer letters in a line
LETTERS = {"narrow": 18, "wide": 28}
MOST_LINES = 6
PLURALS = {"subsystem": "subsystems", "folder": "entries"} | {
    kind: name.lower() for kind, name in graph.GROUPINGS.items()
}
STRENGTH = "The sum of the probabilities of its pairs of files."


def label(node: dict[str, Any], folder: str, letters: int) -> list[str]:
    """The lines of a node's name. A group has the name that the tables give it, and a path loses its start."""
    name = printable(node["name"])
    if node["kind"] in ("file", "folder"):
        name = posixpath.basename(name) if node["kind"] == "file" else name.removeprefix(folder)
        name = name if len(name) <= 2 * letters else f"…{name[1 - 2 * letters :]}"
    # A line ends after a space or punctuation if it can.
    lines = [line.strip() for line in re.findall(rf".{{1,{letters}}}(?:$|(?<=[ /_-]))|.{{{letters}}}", name)]
    return lines if len(lines) <= MOST_LINES else [*lines[: MOST_LINES - 1], "…"]


def inside_of(name: str, kind: str) -> str:
    if kind == "file" or (kind == "folder" and not name.endswith("/")):
        return address.of_file(name)
    kind, name = ("folder", f"{name}/") if kind == "repository" else (kind, name)
    return address.of("map", by=kind, threshold=st.query_params.get("threshold"), **{kind: name})


def enter(node: dict[str, Any]) -> None:
    address.visit(inside_of(node["name"], node["kind"]))


def draw(shown: graph.Map, by_subsystem: bool) -> None:
    folder = graph.shared_folder([node["name"] for node in shown.nodes])
    nodes = [node | {"at": at} for at, node in enumerate(shown.drawn_nodes)]
    for node in nodes:
        node |= {width: "\n".join(label(node, folder, letters)) for width, letters in LETTERS.items()}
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
    words = alt.ExprRef(f"width < {NARROW} ? datum.narrow : datum.wide")
    labels = base.mark_text(
        text=words, dy=15, baseline="top", fontSize=12, lineBreak="\n", lineHeight=12, color="currentColor"
    )
    row_height = 36 + 18 * max(node["narrow"].count("\n") + 1 for node in nodes)
    height = max(360, row_height * placement.grid(len(nodes))[1])
    chart = (lines + dots.add_params(controls.CLICKED) + labels).properties(padding={"bottom": 24})
    colours = list(zip(groups, charts.PALETTE, strict=False))
    charts.show(chart, height, "Map", colours=colours, **controls.clicks("map", nodes, enter))


def show_links(shown: graph.Map, kind: str) -> None:
    """`kind` is that of the nodes."""
    if kind == "file":
        page.section("All links", "Click a file for its page, or the probability for the pair's history.")
        show_pairs("map-links", [pair for link in shown.links for pair in graph.pairs_behind(link)])
        return
    page.section("All links", "Click one for the files that make it.")
    columns = {"one": "Between", "other": "And", "strength": tables.number("Strength", STRENGTH, "%.1f")}
    columns |= {"pairs": tables.number("Pairs of files"), "probability": tables.share("Highest probability")}
    names = paths.short_names(page.shown())
    tables.show(
        "map-links",
        shown.links,
        columns,
        shorter=names,
        on_click=lambda row: controls.go(link=[row["one"], row["other"]]),
    )
    ends = st.query_params.get_all("link")
    if link := next((link for link in shown.links if [link["one"], link["other"]] == ends), None):
        with page.panel("link", ["link"]):
            text.show("strong", " and ".join(text.link(names.get(end, end), inside_of(end, kind)) for end in ends))
            show_pairs("map-pairs", graph.pairs_behind(link))


def show_pairs(name: str, pairs: Rows) -> None:
    columns = {"first_file": tables.File("File"), "second_file": tables.File("Changes with")}
    tables.show(name, pairs, columns | {"probability": tables.share("Probability")}, on_click=tables.open_pair)


codebase = page.start("Map", "Which parts of the system change together? Click one to go inside, down to its files.")
page.require_learning(codebase)
relation = graph.read_relation(codebase)
if not relation.links:
    st.info("No two files are related yet. Run `coupdate build` after more commits.")
    st.stop()

# The user's own groups come first, and a link without `by` goes by the group that it names.
titles = graph.GROUPINGS | {"subsystem": "Subsystems", "folder": "Folders"}
kinds = ("component", "repository", "subsystem", "folder", "team")
ways = {kind: titles[kind] for kind in kinds if kind not in graph.GROUPINGS or graph.groups(codebase, kind)}
named = next((kind for kind in ways if kind in st.query_params), None)
by = controls.switch("Group by", "by", ways, [*ways, "link"], named)
first, second, third = st.columns([5, 1.5, 3], vertical_alignment="bottom")
with third:
    tooltip = "Two files are linked when a change to one needs the other with at least this probability."
    threshold = controls.steps("Weakest link", "threshold", range(5, 100, 5), 15, "{}%", tooltip) / 100
with first:
    inside, above = None, ""
    if by == "folder":
        inside = controls.select("Folder", by, paths.folders(codebase), placeholder="All folders", clears=["link"])
        above = graph.parent(list(relation.files), inside or "")
        shown = graph.of_folder(codebase, inside or "", threshold)
    elif by == "subsystem":
        inside = controls.select("Subsystem", by, list(relation.subsystems), placeholder="All subsystems")
        shown = graph.of_subsystem(codebase, inside, threshold) if inside else graph.of_subsystems(codebase, threshold)
    else:
        if by != "repository":  # the inside of one is its folder
            own = sorted(set(graph.groups(codebase, by).values()))
            inside = controls.select(by.capitalize(), by, own, placeholder=f"All {PLURALS[by]}")
        shown = graph.of_groups(codebase, by, inside, threshold)
if inside:
    up = {"by": by, by: above, "link": None}
    second.button("Up", icon=":material/arrow_upward:", on_click=controls.go, kwargs=up)
    if by in ("folder", "component") and inside not in graph.UNGROUPED:
        text.links([("Its bugs, partners, owners and trend", address.of_file(inside))])
if not shown.nodes:
    st.info("No files are related strongly enough to form a subsystem. Try the folders.")
    st.stop()

draw(shown, by == "folder")
kind = "file" if all(node["kind"] == "file" for node in shown.nodes) else by
parts = PLURALS.get(kind, "files")
notes = [
    f"These are the busiest {len(shown.drawn_nodes)} of {len(shown.nodes):,} {parts}; the table has them all."
    if len(shown.nodes) > len(shown.drawn_nodes)
    else "",
    "A subsystem is a group of files that change together, named after its busiest." if kind == "subsystem" else "",
    "A team has the files that its members changed more often than any other team did." if by == "team" else "",
    f"Size shows updates, and colour the main {'subsystem' if by == 'folder' else 'folder'}.",
    f"Lines are the {graph.LINKS_PER_NODE} strongest links of each." if shown.links else "No link is this strong.",
]
st.caption(" ".join(notes))

page.section(f"All {parts}", "Click one for its page." if kind == "file" else "Click one to go inside.")
columns = {"name": "Name", "updates": tables.number("File updates"), "links": tables.number("Links")}
columns |= {} if kind == "file" else {"files": tables.number("Files"), "busiest": tables.File("Busiest file")}
tables.show("map-parts", shown.nodes, columns, shorter=paths.short_names(codebase), on_click=enter)
if shown.links:
    show_links(shown, kind)
