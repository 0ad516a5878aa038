"""What do the thesis's experiments find here?"""

from collections.abc import Iterator
from typing import Any

import altair as alt
import streamlit as st
from parts import charts, controls, page, tables, text

from coupdate.api import Codebase
from coupdate.api.experiments import PROTOCOLS
from coupdate.explore import experiments
from coupdate.explore.memory import Rows

RATIO = (
    "The *ratio* is the number of unrelated pairs for each related one in training. "
    "Unrelated pairs, the thesis's `dnrp`, are those that never changed together. "
    "If they run out, training has a lower ratio than the one asked for."
)
VIEWS = {"roc": "ROC", "precision": "Precision", "size": "Tree sizes", "attributes": "Attributes", "rules": "Rules"}
VERDICTS = {"relevant": "related", "not_relevant": "unrelated", "potentially_relevant": "perhaps related"}
CURVES = {  # across, up, and how to read it
    "roc": ("false_positive_rate", "recall", "The top left corner is perfect."),
    "precision": ("recall", "precision", "The top right corner is perfect."),
    "size": ("trained_ratio", "tree_size", "A smaller tree is easier to read, and less likely to have learned noise."),
}
AXES = {
    "false_positive_rate": "Unrelated pairs called related",
    "recall": "Related pairs found (recall)",
    "precision": "Calls that were right (precision)",
    "trained_ratio": "Unrelated pairs for each related one in training",
    "tree_size": "Leaves",
}
MEASURES = {
    "precision": tables.number("Precision", None, "percent"),
    "recall": tables.number("Recall", None, "percent"),
    "f_measure": tables.number("F1", "The harmonic mean of precision and recall.", "percent"),
    "false_positive_rate": tables.number("False positives", None, "percent"),
    "distance": tables.score("Distance", "From the perfect corner."),
    "tree_size": tables.number("Leaves"),
}
# Every download says which experiment and period its rows are of.
CONTEXT = ("experiment", "variant", "description", "protocol", "period", "since", "split", "until", "seed")
SAVED = (*CONTEXT, "ratio", "trained_ratio", *MEASURES, "training_relevant", "training_not_relevant")
MOST_BARS = 14


def side_by_side(rows: Rows) -> Iterator[tuple[str, Rows]]:
    """Each protocol's rows, while its column is the one being written."""
    for column, (protocol, title) in zip(st.columns(len(PROTOCOLS), gap="large"), PROTOCOLS.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            if own := [row for row in rows if row["protocol"] == protocol]:
                yield protocol, own
            else:
                st.caption("There is nothing to show under this protocol.")


def show_periods(codebase: Codebase, runs: list[str]) -> dict[str, str]:
    """Says what the runs studied, and gives their names for a legend."""
    setups = experiments.setups(codebase)
    if len(periods := list(dict.fromkeys(setups[run] for run in runs))) == 1:
        text.small(f"Period: {periods[0]}.")
        return {run: run for run in runs}
    text.problem(
        "These experiments ran on different periods or files, so their curves cannot be compared. "
        "To compare them, run them in one `coupdate experiment`.\n"
        + "\n".join(f"Period {number}: {period}" for number, period in enumerate(periods, 1))
    )
    return {run: f"{run} (period {periods.index(setups[run]) + 1})" for run in runs}


def shortage(classifier: dict[str, Any]) -> str:
    """Why it trained below the ratios that were asked for. Empty if it did not."""
    asked = [ratio for ratio in classifier["asked"] if ratio > classifier["trained_ratio"]]
    if not asked:
        return ""
    ratios = f"The {len(asked)} ratios from 1:{asked[0]} to 1:{asked[-1]} all" if asked[1:] else f"Ratio 1:{asked[0]}"
    return (
        f"{ratios} trained at {classifier['trained_at']}, since there are only "
        f"{classifier['training_not_relevant']:,} unrelated pairs for {classifier['training_relevant']:,} related ones."
    )


def show_shortages(codebase: Codebase, runs: list[str], protocol: str) -> None:
    for row in experiments.classifiers(codebase, runs):
        if row["protocol"] == protocol and (why := shortage(row)):
            text.small(f"Experiment {row['run']}: {why}")


def axis(field: str, points: Rows) -> dict[str, Any]:
    """The same under both protocols."""
    top = 1 if field in ("recall", "precision") else 1.05 * max(row[field] for row in points) or 0.01
    shape = "~r" if field in ("trained_ratio", "tree_size") else "~%"
    return {"title": AXES[field], "scale": alt.Scale(domain=[0, top]), "axis": alt.Axis(format=shape, tickCount=5)}


def show_curves(codebase: Codebase, view: str, finished: dict[str, str]) -> None:
    runs = controls.select_many("Compare", "run", list(finished), experiments.comparable(codebase)[:3], show=described)
    if not runs:
        st.info("Choose one or more experiments.")
        return
    names = show_periods(codebase, runs)
    x, y, reading = CURVES[view]
    drawn = charts.with_own_colours(runs)
    points = [row | {"name": names[row["run"]]} for row in experiments.points(codebase, drawn, x, y)]
    st.caption(f"A point is one training ratio, and a larger one several with the same result. {reading}", help=RATIO)
    for protocol, own in side_by_side(points):
        base = charts.of(own, "name", "period", "trained_at", "trained_ratio", "ratios", *MEASURES).encode(
            x=alt.X(f"{x}:Q", **axis(x, points)),
            y=alt.Y(f"{y}:Q", **axis(y, points)),
            color=charts.colour("name", [names[run] for run in drawn], legend=charts.legend(3, "Experiment")),
        )
        tips = [alt.Tooltip("name:N", title="experiment"), "period:N", alt.Tooltip("trained_at:N", title="trained at")]
        tips += ["ratios:Q", *map(charts.share_tip, ("precision", "recall", "false_positive_rate"))]
        tips += [charts.share_tip("f_measure", "F1"), alt.Tooltip("tree_size:Q", title="leaves")]
        size = alt.condition("datum.ratios > 1", alt.value(170), alt.value(40))
        chart = base.mark_line().encode(order="trained_ratio:Q")
        chart += base.mark_circle(opacity=0.85).encode(size=size, tooltip=tips)
        periods = list(dict.fromkeys(f"{row['name']}: {row['period']}" for row in own))
        charts.show(chart, 380 + 26 * ((len(drawn) - 1) // 3), f"{VIEWS[view]}: {PROTOCOLS[protocol]}", notes=periods)
        show_shortages(codebase, drawn, protocol)

    page.section("Best ratio of each", "The point nearest to the perfect corner, picked by its test result.", RATIO)
    columns = {"run": "Experiment", "protocol": "Protocol", "trained_at": "Trained at"}
    best = experiments.best_classifiers(codebase, runs)
    tables.show("best-ratios", best, columns | MEASURES | {"period": "Period"}, shorter=PROTOCOLS, saved=SAVED)
    with st.expander("Every ratio"):
        columns = {"run": "Experiment", "ratio": tables.number("Asked for", None, "1:%d")} | columns | MEASURES
        every = experiments.results(codebase, runs)
        tables.show("experiment-results", every, columns | {"period": "Period"}, shorter=PROTOCOLS, saved=SAVED)


def show_attributes(codebase: Codebase, run: str) -> None:
    st.caption(
        "The attributes that the trees test first. Level 0 is the root. "
        "A bar counts the tests at that level, over the trees of all ratios."
    )
    for protocol, own in side_by_side(experiments.top_attributes(codebase, run)):
        first = [row | {"name": f"{row['attribute']} (level {row['level']})"} for row in own[:MOST_BARS]]
        bars = charts.of(first, "name", "attribute", "level", "frequency").mark_bar(color=charts.BLUE)
        bars = bars.encode(
            x=alt.X("frequency:Q", title="Tests", axis=alt.Axis(tickMinStep=1, tickCount=4)),
            y=charts.named_y("name"),
            tooltip=["attribute:N", "level:Q", "frequency:Q"],
        )
        title, about = f"Top attributes: {PROTOCOLS[protocol]}", f"Experiment {run}: {own[0]['period']}"
        with charts.show(bars, 70 + 24 * len(first), title, notes=[about]):
            tables.download(f"attributes-{protocol}", own, [*CONTEXT, "attribute", "level", "frequency"])
        if len(own) > MOST_BARS:
            st.caption(f"These are the first {MOST_BARS} of {len(own):,}. The CSV has them all.")
        show_shortages(codebase, [run], protocol)


def show_rules(codebase: Codebase, run: str) -> None:
    classifiers = experiments.classifiers(codebase, [run])
    ratios = sorted({row["ratio"] for row in classifiers})
    ratio = controls.steps("Ratio asked for", "ratio", ratios, ratios[-1], "1:{}", RATIO)
    if not (found := experiments.rules(codebase, run, ratio)):
        st.info("This learner makes no rules.")
        return
    st.caption("The first rule whose conditions hold decides.")
    columns = {"position": "Rule", "predicted": "Verdict"}
    columns |= {"examples": tables.number("Pairs", "Training pairs that it covers.", "%.0f")}
    columns |= {"errors": tables.number("Wrong", None, "%.0f"), "conditions": tables.words("Conditions", 1400)}
    saved = [*CONTEXT, "ratio", "trained_ratio", "f_measure", *columns]
    for protocol, title in PROTOCOLS.items():
        if own := [row for row in found if row["protocol"] == protocol]:
            (tree,) = (row for row in classifiers if row["protocol"] == protocol and ratio in row["asked"])
            size, score = text.count(len(own), "rule"), text.percent(tree["f_measure"])
            st.markdown(f"**{title}**: {size}, trained at {tree['trained_at']}, with an F1 of {score}")
            if why := shortage(tree):
                st.caption(why)
            tables.show(f"rules-{protocol}", own, columns, shorter=VERDICTS, saved=saved)


def described(run: str) -> str:
    return f"{run} · {finished[run]}"


codebase = page.start(
    "Experiments",
    "Can a decision tree tell which pairs of files change together? The thesis's protocol lets it see the whole "
    "period. Only the test from earlier data says what it would do in use.",
)
if not (finished := experiments.finished(codebase) if codebase.warehouse.exists() else {}):
    st.info("No experiment has run yet. Start with `coupdate experiment 1 3`.")
elif (view := controls.switch("View", "view", VIEWS)) in CURVES:
    show_curves(codebase, view, finished)
elif run := controls.select("Experiment", "experiment", list(finished), next(iter(finished)), show=described):
    show_periods(codebase, [run])
    (show_rules if view == "rules" else show_attributes)(codebase, run)

if codebase.warehouse.exists():
    with st.expander("All experiments", expanded=not finished):
        listed = {"run": "Experiment", "description": "What it tries", "status": "Status"}
        tables.show("experiments", experiments.catalogue(codebase), listed, lines=16)
