"""Which issues are really bugs?"""

import altair as alt
import streamlit as st
from parts import address, charts, controls, issue_reader, issue_study, page, tables, text

from coupdate.api import Codebase
from coupdate.api.issues import MISLABELS
from coupdate.explore import issues, overview, paths
from coupdate.explore.memory import Rows

VIEWS = {"read": "Find and read", "types": "Predicted types", "mislabels": "Likely mislabels", "study": "The study"}
DIRECTIONS = dict(zip(MISLABELS, ("Labelled a bug, but is none", "A bug, labelled otherwise"), strict=True))
REAL_BUG = "Labelled a bug and not doubted, or unlabelled and read as one. Hotspots count these."
SAVED = (
    *("id", "tracker", "title", "created", "label", "type", "probability", "bug_probability", "is_bug"),
    *("mislabel", "words", "sentence"),
)


def show_table(name: str, rows: Rows, columns: dict[str, tables.Column]) -> None:
    columns = {"name": "Issue", "title": tables.words("Title", 340)} | columns
    tables.show(name, rows, columns, lines=8, saved=SAVED, on_click=lambda row: controls.go(issue=row["issue_key"]))


def show_opened(codebase: Codebase, default: str | None, *, is_asked: bool = False) -> None:
    """The issue that the address names, or else the `default` one."""
    if typed := st.query_params.get("issue", "").strip():
        found = issues.search(codebase, typed)
        if found.key:
            issue_reader.show(codebase, found.key, is_asked=True)
            return
        with page.panel("issue"):
            text.problem(found.note)
            text.links((title, address.here(issue=key)) for key, title in found.titles.items())
    elif default:
        issue_reader.show(codebase, default, is_asked=is_asked)


def listing(rows: Rows, typed: str, files: list[str], only_bugs: bool) -> str:
    """Says exactly which issues the rows are."""
    heading = text.count(len(rows), "real bug" if only_bugs else "issue")
    if typed:
        heading += f" matching “{typed}”" + "," * bool(files)
    if files:
        heading += f" cited by updates that changed {' and '.join(files)}" + " together" * (len(files) > 1)
    return heading


def show_all(codebase: Codebase) -> None:
    left, middle, right = st.columns([3, 3, 1.5], vertical_alignment="bottom")
    with left:
        typed = controls.search("Search", "find", "An id or some words", ["issue"])
    with middle:
        known = paths.busiest_first(codebase)
        files = controls.select_many("Files that it changed", "file", known, placeholder="Any", clears=["issue"])
    with right:
        only_bugs = controls.toggle("Real bugs", "bugs")
    if gone := [path for path in st.query_params.get_all("file") if path not in files]:
        text.problem(f"The last build knew no file called {' or '.join(gone)}, so the list is not limited to it.")
    rows = issues.listed(codebase, typed, tuple(files), only_bugs)
    bugs = sum(row["is_bug"] for row in rows)
    limit = overview.contents(codebase)["group_size_limit"]
    notes = [
        f"{text.count(bugs, 'real bug')} among them." if rows and not only_bugs else "",
        f"Updates of more than {limit} files do not count." if files else "",
        f"The {'best match' if typed else 'newest'} comes first. Click one to read it." if rows else "",
    ]
    with st.container(gap=None):
        text.heading(listing(rows, typed, files, only_bugs))
        text.notes(filter(None, notes))
    if rows:
        columns = {"found_in": "Found in"} if typed else {}
        columns |= {"created": tables.day("Filed"), "label": "Labelled", "type": "Reads as"}
        columns |= {"bug_probability": tables.share("Probability of a bug")}
        show_table("issues", rows, columns | {"is_bug": st.column_config.CheckboxColumn("Real bug", help=REAL_BUG)})
    named = [row for row in rows if row.get("found_in") == "id"]
    show_opened(codebase, rows[0]["issue_key"] if rows and len(named) < 2 else None, is_asked=bool(named))


def show_types(codebase: Codebase) -> None:
    predictions, counts = list(issues.predictions(codebase).values()), issues.types_by_label(codebase)
    figures = {
        "Issues": len(predictions),
        "Read as bugs": sum(row["type"] == "bug" for row in predictions),
        "Labelled as bugs": sum(row["label"] == "bug" for row in predictions),
        "Likely mislabelled": sum(row["likely_mislabelled"] for row in predictions),
    }
    page.figures({label: (f"{figure:,}", None) for label, figure in figures.items()})
    kinds = sorted({row[name] for row in counts for name in ("label", "type")} | {"bug"}, key=lambda k: (k != "bug", k))
    colours = [charts.ORANGE, charts.BLUE, *charts.PALETTE[2:]]
    left, right = st.columns(2, gap="large")
    with left:
        page.section("Labels and predictions", "A bar for each of the tracker's labels, coloured by predicted type.")
        bars = charts.of(counts).mark_bar()
        bars = bars.encode(
            x=alt.X("issues:Q", title="Issues", axis=alt.Axis(tickMinStep=1, tickCount=4)),
            y=charts.named_y("label"),
            color=charts.colour("type", kinds, colours, charts.legend(3, "Reads as", [row["type"] for row in counts])),
            tooltip=["label:N", "type:N", "issues:Q"],
        )
        charts.show(bars, max(280, 140 + 24 * len(kinds)), "Labels and predictions")
    with right:
        page.section("How sure is it?", "Issues by their probability of being a bug, coloured by label.")
        labels = charts.legend(3, "Labelled", [row["label"] for row in counts])
        bars = charts.of(issues.certainty(codebase)).mark_bar(orient="vertical", x2Offset=-1)
        bars = bars.encode(
            x=charts.share_x("low", "Probability of a bug"),
            x2="high:Q",
            y=alt.Y("issues:Q", title="Issues", stack="zero", axis=alt.Axis(tickMinStep=1)),
            color=charts.colour("label", kinds, colours, labels),
            tooltip=[charts.share_tip("low", "from"), "label:N", "issues:Q"],
        )
        charts.show(bars, max(280, 140 + 24 * len(kinds)), "Issues by their probability of being a bug")
    if len(trackers := issues.by_tracker(codebase)) > 1:
        page.section("Trackers", "The same figures for each.")
        columns = dict(zip(list(trackers[0])[1:], map(tables.number, figures), strict=True))
        tables.show("trackers", trackers, {"tracker": "Tracker"} | columns)


def show_mislabels(codebase: Codebase) -> None:
    if not issues.likely_mislabelled(codebase, None):
        st.info("No issue's text clearly contradicts its label.")
        return
    ways = {"both": "Both ways"} | DIRECTIONS
    doubted = {way: issues.likely_mislabelled(codebase, way if way in DIRECTIONS else None) for way in ways}
    counted = {way: f"{name} ({len(doubted[way]):,})" for way, name in ways.items()}
    rows = doubted[way := controls.switch("Direction", "direction", counted, ["issue"])]
    if not rows:
        st.info("No label is doubted in this direction.")
        return
    st.caption(f"The text contradicts the label of {text.count(len(rows), 'issue')}, surest first. Click one.")
    columns = {"doubt": tables.share("How sure", "The model's probability that the label is wrong.")}
    columns |= {"label": "Labelled", "type": "Reads as", "words": "Telling words", "sentence": "Telling sentence"}
    show_table("likely-mislabelled" + f"-{way}" * (way in DIRECTIONS), rows, columns)
    show_opened(codebase, rows[0]["issue_key"])


codebase = page.start("Issues", "Which issues are really bugs, whatever their labels say?")
view = controls.switch("View", "view", VIEWS, ["issue"])
if view == "study":
    issue_study.show(issues.study(codebase) if codebase.warehouse.exists() else {})
elif not codebase.issues.are_classified():
    if codebase.warehouse.exists() and codebase.issues.listed().rows:
        page.is_unlearned(codebase)
    else:
        st.info("There are no issues yet. Import a tracker's export with `coupdate build --issues FILE`.")
else:
    if doubt := issues.doubt(codebase):
        text.problem(doubt)
    {"read": show_all, "types": show_types, "mislabels": show_mislabels}[view](codebase)
