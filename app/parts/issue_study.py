"""The plots of the issue study."""

import altair as alt
import streamlit as st

from coupdate.explore.memory import Rows
from parts import charts, controls, page, tables, text

MEASURE = (
    "The score is the weighted F-measure of telling bugs from other issues: 1 is perfect. **nb** is naive Bayes, "
    "**lr** logistic regression, **rf** a random forest and **svm** a support vector machine. A plus joins two stages."
)
PROTOCOLS = {"folds": "cross-validation", "time": "trained on earlier issues"}
SCORE = alt.Y("weighted_f:Q", title="Score", scale=alt.Scale(zero=False))
SCORE_TIP = alt.Tooltip("weighted_f:Q", title="score", format=".3f")


def show(study: dict[str, Rows]) -> None:
    if not study.get("scores"):
        st.info("No study has run yet. Run `coupdate issues evaluate`, on these issues or on several exports.")
        return
    projects = [row["project"] for row in study["projects"]]
    text.small(f"The latest study measured {text.count(len(projects), 'project')}: {', '.join(projects)}.")
    _methods(study)
    known = [row["method"] for row in study["summary"]]
    methods = controls.select_many("Methods to compare below", "method", known, known[:4])
    if methods:
        _compare(study, charts.with_own_colours(methods))
    else:
        st.info("Choose one or more methods.")
    with st.expander("The figures"):
        for name, rows in study.items():
            if rows:
                st.markdown(f"**{name.capitalize()}**")
                tables.show(f"study-{name}", rows, {column: column.replace("_", " ") for column in rows[0]})


def _compare(study: dict[str, Rows], methods: list[str]) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        _confusion(study, methods)
    with right:
        _noise([row for row in study["noise"] if row["quartile"] is None and row["method"] in methods], methods)
    if rows := [
        row | {"name": f"{row['method']} − {row['against']} ({PROTOCOLS[row['protocol']]})"}
        for row in study["comparisons"]
        if row["method"] in methods and row["lower"] is not None
    ]:
        page.section("Are the differences real?", "An interval that crosses zero could be chance.")
        _intervals(rows, "name", "difference", "Difference in score")
    if rows := [row for row in study["regression"] if row["lower"] is not None and row["term"] != "intercept"]:
        page.section("What makes a project hard?", "A mixed model of the score. Left of zero is harder.")
        _intervals(rows, "term", "estimate", "Effect on the standardised score")


def _methods(study: dict[str, Rows]) -> None:
    page.section("Which method is best?", "A large dot is the mean, and a small one is one project.", MEASURE)
    means = [
        {"method": row["method"], "protocol": title, "weighted_f": row[protocol], "project": "mean"}
        for row in study["summary"]
        for protocol, title in PROTOCOLS.items()
        if row[protocol] is not None
    ]
    each = [row | {"protocol": PROTOCOLS[row["protocol"]]} for row in study["scores"]]
    dots = charts.of(means + each).mark_circle()
    is_mean = alt.datum.project == "mean"
    dots = dots.encode(
        x=alt.X("weighted_f:Q", title="Score", scale=alt.Scale(zero=False), axis=alt.Axis(tickCount=6)),
        y=charts.named_y("method").axis(grid=True),
        color=charts.colour("protocol", list(PROTOCOLS.values()), legend=charts.legend(1)),
        size=alt.condition(is_mean, alt.value(170), alt.value(30)),
        tooltip=["method:N", "project:N", "protocol:N", SCORE_TIP],
    )
    charts.show(dots, 140 + 26 * len(study["summary"]), "Score of each method")


def _confusion(study: dict[str, Rows], methods: list[str]) -> None:
    page.section("Do confusing issues hurt?", "Projects in four groups, by their share of issues that read both ways.")
    if len(study["projects"]) < 2:
        st.info("This needs several projects: `coupdate issues evaluate FILE FILE...`.")
        return
    x = alt.X("quartile:O", title="Quartile, from the least confusing", axis=alt.Axis(labelAngle=0))
    _lines([row for row in study["quartiles"] if row["method"] in methods], x, methods, "Score by confusing issues")


def _noise(rows: Rows, methods: list[str]) -> None:
    page.section("Do wrong labels hurt?", "The score after some training labels were flipped on purpose.")
    if rows:
        _lines(rows, charts.share_x("flipped", "Labels flipped", None), methods, "Score by wrong labels")
    else:
        st.info("The study did not flip labels for these methods. See `coupdate issues evaluate --help`.")


def _lines(rows: Rows, x: alt.X, methods: list[str], title: str) -> None:
    lines = charts.of(rows).mark_line(point=True)
    drawn = charts.legend(drawn=[row["method"] for row in rows])
    colour = charts.colour("method", methods, legend=drawn)
    charts.show(
        lines.encode(x=x, y=SCORE, color=colour, tooltip=["method:N", SCORE_TIP]),
        300 + 26 * ((len(methods) - 1) // 4),
        title,
    )


def _intervals(rows: Rows, name: str, value: str, title: str) -> None:
    tips = [alt.Tooltip(f"{field}:Q", format=".3f") for field in (value, "lower", "upper", "p_value")]
    base = charts.of(rows).encode(y=charts.named_y(name), tooltip=tips)
    spans = base.mark_rule(color=charts.BLUE, strokeWidth=2).encode(
        x=alt.X("lower:Q", title=title, axis=alt.Axis(tickCount=5)), x2="upper:Q"
    )
    dots = base.mark_circle(color=charts.BLUE, size=90, opacity=1).encode(x=f"{value}:Q")
    zero = charts.of([{"x": 0}]).mark_rule(color=charts.GREY, strokeDash=[4, 4]).encode(x="x:Q")
    charts.show(spans + dots + zero, 90 + 26 * len(rows), title)
