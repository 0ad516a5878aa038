"""How good are the suggestions and the warnings on this repository?"""

from collections.abc import Mapping
from typing import Any

import altair as alt
import streamlit as st
from parts import charts, page, tables, text

from coupdate.api import Codebase
from coupdate.api.evaluation import LINE_TASKS, MODEL, WARNING_TASKS, MeasuredLines, stored_lines
from coupdate.errors import CoupdateError
from coupdate.explore import overview, trust
from coupdate.explore.memory import Rows

MEASURE = "Mean average precision of the top 20: 1 means that the right answers always came first."
FORMULAS = (
    "**count**: updates together. **confidence**: that count as a share of the given file's updates. "
    "**decayed count**: recent updates weigh more. **BM25**: a text search. **blend**: history, text and activity."
)
LEVELS = {
    "broken": "**Broken** is a fact: a line still refers to something that the change took away.",
    "likely": "**Likely** is a habit: finished changes seldom leave this line or file as it is.",
}
GIVEN = {"places": "Given some of a change's edits", "places-locate": "Given only a commit's subject"}

Measured = Mapping[tuple[str, str], dict[str, Any]]  # by task and method


def show_files(codebase: Codebase, ranking: Rows) -> None:
    verdict = trust.verdict(ranking)
    page.section("Suggested files", f"From {text.count(verdict['questions'], 'question')}, made by the last build.")
    st.markdown(
        f"Of the files that a change really needed, **{verdict['recall_at_10']:.0%}** were among the first ten "
        "suggestions. Most changes need only a few files, so most of the ten are not needed: go by their percentages."
    )
    page.figures(
        {
            "Needed files found in the first ten": (f"{verdict['recall_at_10']:.0%}", "This is also called recall."),
            "Ranking score": (f"{verdict['score']:.2f}", MEASURE),
            "Score of the best plain formula": (f"{verdict['best_formula']:.2f}", FORMULAS),
        }
    )
    if verdict["questions"] < trust.FEW_QUESTIONS * verdict["tasks"]:
        st.warning("This history gave few questions, so these figures are rough.")
    left, right = st.columns([3, 2], gap="large")
    with left:
        wins = f"The model beats every formula on {verdict['wins']} of {verdict['tasks']} kinds of question."
        page.section("Against the plain formulas", f"{wins} Brackets count them.", FORMULAS)
        draw_scores([row | {"given": f"{row['given']} ({row['questions']:,})"} for row in ranking], verdict["tasks"])
    with right:
        page.section("Does 70% mean 70%?", "On the dashed line, a probability came true as often as it said.")
        curve = charts.of(trust.calibration(codebase), "predicted", "observed", "suggestions").encode(
            x=charts.share_x("predicted", "Probability given"),
            y=charts.share_y("observed", "Share that really changed"),
            tooltip=[charts.share_tip("predicted"), charts.share_tip("observed"), "suggestions:Q"],
        )
        size = alt.Size("suggestions:Q", scale=alt.Scale(type="log", range=[20, 260]), legend=None)
        points = curve.mark_circle(color=charts.BLUE, opacity=1).encode(size=size)
        charts.show(curve.mark_line(color=charts.BLUE) + points + charts.diagonal(), 320, "Calibration")


def draw_scores(ranking: Rows, tasks: int) -> None:
    methods = list(dict.fromkeys(row["method"] for row in ranking))
    legend = alt.Legend(orient="top", title=None, columns=3)
    dots = charts.of(ranking).mark_point(filled=True, opacity=0.9)
    dots = dots.encode(
        x=alt.X("mean_average_precision:Q", title="Ranking score: right is better", axis=alt.Axis(tickCount=5)),
        y=charts.named_y("given").axis(grid=True, labelLimit=300),
        color=charts.colour("method", methods, legend=legend),
        shape=alt.Shape("method:N", scale=alt.Scale(domain=methods), legend=legend),
        size=alt.condition(alt.datum.method == MODEL, alt.value(260), alt.value(90)),
        tooltip=["method:N", "questions:Q", alt.Tooltip("mean_average_precision:Q", title="score", format=".3f")],
    )
    charts.show(dots, 120 + 30 * tasks, "Ranking scores")


def show_lines(codebase: Codebase, lines: MeasuredLines | None, measured: Measured) -> None:
    when = f"As `coupdate evaluate` found on {lines.measured_at:%Y-%m-%d}. " if lines and measured else ""
    page.section("Suggested lines", f"{when}A line is right if it is within ten lines of an edit that was held back.")
    if not overview.contents(codebase)["from_git"]:
        st.info("A log holds no source code, so it gives no lines and no warnings.")
    elif not lines:
        st.info("Lines are measured on request. Run `coupdate evaluate`, and this page will fill in.")
    elif not measured:
        st.info("There were too few changes to measure lines on. Run `coupdate evaluate` when there are more.")
    elif max(row["questions"] for row in measured.values()) < trust.FEW_CHANGES:
        st.warning("These are few changes, so the figures for lines and for each level of warning are rough.")
    for task, given in GIVEN.items():
        if own := measured.get((task, MODEL)):
            st.markdown(
                f"{given}, the first ten lines led to **{own['recall_at_10']:.0%}** of the edits still to make, in "
                f"{text.count(own['questions'], 'change')}. A search with grep led to "
                f"{measured[task, 'grep']['recall_at_10']:.0%}."
            )


def show_warnings(codebase: Codebase, of_files: Rows, measured: Measured) -> None:
    page.section("Warnings", "`coupdate check` was shown real changes, both whole and with one edit held back.")
    for column, (level, meaning) in zip(st.columns(len(LEVELS)), LEVELS.items(), strict=True):
        with column, st.container(border=True, height="stretch"):
            st.markdown(meaning)
            if own := measured.get((level, MODEL)):
                st.markdown(rates(own, "It named the line of **{}** of the forgotten edits."))
            else:
                st.caption("It has not been measured on lines here. `coupdate evaluate` does that.")
    for row in of_files:
        if row["method"] == MODEL and row["caught"] is not None:
            st.markdown(rates(row, "With a whole file held back, a likely warning named it **{}** of the time."))
    st.markdown("Silence does not show that a change is complete.")
    if alarms := trust.alarms(codebase):
        page.section(
            "More warnings, or fewer?",
            "Each point is a value of the setting `check.false_alarm_rate`, for warnings about whole files.",
            "The *80% rule* warns about a file that came along in 80% of the given file's updates, and at least five.",
        )
        trade = charts.of(alarms).mark_line(point=alt.OverlayMarkDef(size=70))
        trade = trade.encode(
            x=charts.share_x("false_alarms", "Complete changes warned about", None),
            y=charts.share_y("caught", "Forgotten files caught", None),
            color=charts.colour("method", sorted({row["method"] for row in alarms}, key=MODEL.__ne__)),
            order="setting:Q",
            tooltip=["method:N", "setting:Q", charts.share_tip("caught"), charts.share_tip("false_alarms")],
        )
        charts.show(trade, 280, "Caught against false alarms")


def rates(row: Mapping[str, Any], caught: str) -> str:
    told = [] if row["caught"] is None else [caught.format(f"{row['caught']:.0%}")]
    if row["false_alarms"] is not None:
        changes = text.count(row["questions"], "complete change")
        told.append(f"It gave a false alarm on **{row['false_alarms']:.1%}** of {changes}.")
    return " ".join(told)


def show_tables(codebase: Codebase, ranking: Rows, measured: Measured) -> None:
    scores = {"given": "Given", "method": "Method", "questions": tables.number("Questions")}
    scores |= {"mean_average_precision": tables.score("Score", MEASURE)}
    scores |= {"recall_at_10": tables.share("Found in the first ten")}
    caught = {"caught": tables.share("Caught"), "false_alarms": tables.share("False alarms")}
    odds = {"predicted": tables.share("Probability given"), "observed": tables.share("Really changed")}
    places = [row | {"given": LINE_TASKS[task]} for (task, _), row in measured.items() if task in LINE_TASKS]
    levels = [row | {"level": WARNING_TASKS[task]} for (task, _), row in measured.items() if task in WARNING_TASKS]
    for title, name, rows, columns in (
        ("Files", "replay", ranking, scores),
        ("Probabilities", "calibration", trust.calibration(codebase), odds | {"suggestions": "Suggestions"}),
        ("Lines", "lines", places, scores),
        ("Warnings on lines", "levels", levels, {"level": "Level", "method": "Method"} | caught),
        ("Warnings on files", "alarms", trust.alarms(codebase), {"method": "Method", "setting": "Setting"} | caught),
    ):
        if rows:
            st.caption(title)
            tables.show(name, rows, columns)


codebase = page.start(
    "Can I trust it?", "The model was asked about this repository's latest updates, knowing only what came before them."
)
page.require_learning(codebase)
try:
    ranking, warnings = trust.replay(codebase)
except CoupdateError as error:
    text.problem(f"{error} Run `coupdate build` when there are more.")
    st.stop()
lines = stored_lines(codebase)
page.follow(lambda: stored_lines(codebase), lines)
measured = {(row["task"], row["method"]): row for row in (lines.rows if lines else ())}

if ranking:
    show_files(codebase, ranking)
show_lines(codebase, lines, measured)
if overview.contents(codebase)["from_git"]:
    show_warnings(codebase, warnings, measured)
with st.expander("All figures"):
    show_tables(codebase, ranking, measured)
