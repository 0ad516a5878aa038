"""The page Experiments, and the saving of charts."""

import io
import re

import altair as alt
import pandas as pd
import pytest
from app_pages import HOSTILE_TEXT, chart_rows, csv_rows, markdown, markup, open_page, plain_text, rerun, table
from defusedxml import ElementTree
from PIL import Image

from coupdate.explore import figures
from coupdate.settings.app import WAREHOUSE_VARIABLE
from coupdate.study import results


@pytest.fixture
def stored(experimented, monkeypatch):
    monkeypatch.setenv(WAREHOUSE_VARIABLE, str(experimented.folder))
    return {
        name: [row for row in results.results(experimented, [name]) if row["protocol"] == "thesis"] for name in "13"
    }


def test_before_any_it_names_the_command(shown):
    assert "coupdate experiment" in open_page("experiments").info[0].value


def test_curves_have_a_point_for_each_result_and_only_one_period_by_default(stored):
    app = open_page("experiments")
    assert app.multiselect("run").value == ["1"]
    assert "Period: 2020-01-02 to 2020-04-04, split on 2020-03-20." in plain_text(app)
    assert len(app.get("vega_lite_chart")) == 2
    points = chart_rows(app, "recall")
    assert sorted((row["false_positive_rate"], row["recall"]) for row in points) == sorted(
        {(row["false_positive_rate"], row["recall"]) for row in stored["1"]}
    )
    assert sum(row["ratios"] for row in points) == 18
    assert table(app, "best-ratios")[0]["distance"] == min(row["distance"] for row in stored["1"])
    for view in ("precision", "size"):
        assert len(rerun(app.button_group("view").set_value(view)).get("vega_lite_chart")) == 2
    assert "Choose one" in rerun(app.multiselect("run").set_value([])).info[0].value


def test_equal_ratios_and_different_periods_are_told_on_the_page_and_in_what_is_saved(stored, downloads):
    last = stored["3"][-1]
    ratio = last["training_not_relevant"] / last["training_relevant"]
    assert last["trained_ratio"] == ratio < 1
    app = open_page("experiments", run=["1", "3"])
    assert f"Experiment 3: The 18 ratios from 1:1 to 1:50 all trained at 1:{ratio:.2g}," in plain_text(app)
    assert "cannot be compared" in plain_text(app)
    assert [row["ratios"] for row in chart_rows(app, "recall") if row["name"] == "3 (period 2)"] == [18]
    assert "3 (period 2): 2020-01-10 to" in downloads["roc-the-thesis-s-protocol.svg"]().decode()

    saved = [row for row in csv_rows(downloads["experiment-results.csv"]) if row["protocol"] == "thesis"]
    assert [(row["experiment"], row["since"][:10], float(row["f_measure"])) for row in saved] == [
        (row["experiment"], str(row["since"].date()), row["f_measure"]) for row in stored["1"] + stored["3"]
    ]
    assert float(csv_rows(downloads["best-ratios.csv"])[2]["trained_ratio"]) == ratio

    app = open_page("experiments", view="rules", experiment="3", ratio="50")
    assert f"trained at 1:{ratio:.2g}, with an F1" in markdown(app)
    assert not app.select_slider


def test_attributes_and_rules_are_the_stored_ones_and_their_downloads_say_whose(stored, experimented, downloads):
    app = open_page("experiments", view="attributes")
    assert chart_rows(app, "attribute")[0]["attribute"] == results.top_nodes(experimented)[0]["attribute"]
    app = open_page("experiments", view="rules", ratio="1")
    rules = [row["conditions"] for row in results.rules(experimented, ["1"], 1) if row["protocol"] == "thesis"]
    assert [row["conditions"] for row in table(app, "rules-thesis")] == rules
    for name in ("attributes-thesis.csv", "rules-thesis.csv"):
        assert {(row["experiment"], row["split"][:10]) for row in csv_rows(downloads[name])} == {("1", "2020-03-20")}


def test_a_saved_chart_has_a_users_text_as_text():
    chart = alt.Chart(pd.DataFrame({"name": ["<script>&"], "n": [1]})).mark_bar().encode(x="n:Q", y="name:N")
    drawing = ElementTree.fromstring(figures.saved(chart, "svg", "Title", [f"{HOSTILE_TEXT}\x1b"]))
    assert {"<script>&", "Title", f"{HOSTILE_TEXT}\\x1b"} <= set(drawing.itertext())
    picture = Image.open(io.BytesIO(figures.saved(chart, "png", "Title")))
    assert picture.width > 1400
    assert picture.convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)


def test_a_saved_map_has_its_legend(shown, downloads):
    legend = re.findall(r"</i>([^<]+)</span>", markup(open_page("map", by="subsystem")))
    drawing = ElementTree.fromstring(downloads["map.svg"]())
    labels = (group for group in drawing.iter() if "role-legend-label" in group.get("class", ""))
    assert ["".join(label.itertext()) for label in labels] == legend != []
