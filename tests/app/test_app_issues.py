"""The page Issues, with one tracker and a history, and with several trackers and none."""

import html
import random
import re
from contextlib import chdir

import polars as pl
import pytest
from app_pages import (
    COUPLED,
    HOSTILE_TEXT,
    chart_rows,
    csv_rows,
    markdown,
    markup,
    metrics,
    open_page,
    plain_text,
    rerun,
    table,
)
from hypothesis import given
from hypothesis import strategies as st

from coupdate import Codebase
from coupdate.explore.passages import passages
from coupdate.issues.study import measure
from coupdate.settings.app import WAREHOUSE_VARIABLE
from made_issues import export, made_issues
from repos import build

TRACKERS = {"api": 40, "web": 46, "docs": 52, "tools": 58}
WITH_CODE = (
    "It throws an error, see https://example.org/a for more.\r\n\r\n```\nif (a < b) {\n\trun();\n}\n```\n"
    "cache.clear();\n    at org.Shop.pay(Shop.java:12)\nThe result is wrong. " + "And so on. " * 60 + "The end."
)


@pytest.fixture(scope="module")
def tracked(tmp_path_factory):
    """Four trackers whose ids all start at 1. The first has a wrong label of each direction, and two odd texts."""
    folder, rows = tmp_path_factory.mktemp("trackers"), []
    for seed, (tracker, count) in enumerate(TRACKERS.items()):
        own = [row | {"id": str(at + 1), "tracker": tracker} for at, row in enumerate(made_issues(count, seed=seed))]
        for row in random.Random(seed).sample(own[4:], seed):
            row["title"], row["body"] = "The sidebar", "We use it daily."
        rows += own
    rows[0] |= {"title": "The cache crashes on startup", "body": "It throws an error.", "type": "feature"}
    rows[1] |= {"title": "=Add support for themes", "body": "It would be nice to have.", "type": "bug"}
    rows[2] |= {"body": WITH_CODE}
    rows[3] |= {"body": "word " * 20_002}
    with chdir(folder):  # outside any repository
        return build(warehouse=folder / "warehouse", issues=[export(folder / "issues.csv", rows)])


@pytest.fixture
def several(tracked, monkeypatch):
    monkeypatch.setenv(WAREHOUSE_VARIABLE, str(tracked.folder))
    return tracked


def opened(app):
    """The heading of the issue that is being read."""
    return html.unescape(re.sub("<[^>]+>", "", markup(app).rsplit('"own strong">', 1)[1].split("</div>")[0]))


def names(app, name="issues"):
    return [row["name"] for row in table(app, name)]


def test_types_are_counted_and_sentences_lean(shown):
    app = open_page("issues", view="types")
    assert metrics(app)["Labelled as bugs"] == "44"
    assert metrics(app)["Read as bugs"] == str(len(shown.rows("from issue_predictions where type = 'bug'")))
    assert sum(row["issues"] for row in chart_rows(app, "high")) == 90
    app = rerun(app.button_group("view").set_value("mislabels"))
    surest = table(app, "likely-mislabelled")[0]
    assert (surest["name"], surest["label"], surest["type"]) == ("1", "feature", "bug")
    assert "rgba(224, 108, 43" in markup(app).split("The search crashes")[0].rsplit("<span", 1)[1]


@pytest.mark.parametrize("query", [{"find": "7"}, {"find": " #7 "}, {"issue": "7"}, {"issue": "#7", "view": "read"}])
def test_an_id_opens_that_issue_and_none_that_only_holds_its_digits(shown, query):
    assert opened(open_page("issues", **query)).startswith("7: ")


def test_search_reads_titles_then_bodies_and_tells_of_no_match(shown):
    app = open_page("issues", find="LOGIN crashes")
    assert names(app) == [str(number) for number in range(89, 0, -6)]
    assert {row["found_in"] for row in table(open_page("issues", find="login pointer"), "issues")} == {"text"}
    app = open_page("issues", find="%' or 1=1 **marked**")
    assert "0 issues matching “%' or 1=1 **marked**”" in plain_text(app)
    assert "marked" not in markdown(app)
    assert "No issue '700' is in the warehouse" in plain_text(open_page("issues", issue="700"))


def test_the_issues_of_a_file_or_pair_are_those_that_the_heading_names(shown):
    (hotspot,) = shown.rows("from hotspots where file = 'login/login_1.py'")
    app = open_page("issues", file=hotspot["file"], bugs="on")
    assert f"{hotspot['bugs']} real bugs cited by updates that changed login/login_1.py " in plain_text(app)
    cited = shown.rows("from bug_fixes join issues using (issue_key) where file = ?", [hotspot["file"]])
    assert set(names(app)) == {row["id"] for row in cited}
    app = open_page("issues", file=list(COUPLED))
    assert names(app) == [str(number) for number in range(86, 0, -5)]
    assert f"18 issues cited by updates that changed {' and '.join(COUPLED)} together" in plain_text(app)
    assert "8 real bugs among them" in plain_text(app)
    assert not open_page("issues", file=[COUPLED[0], "login/login_1.py"]).dataframe
    assert "knew no file called gone.c" in plain_text(open_page("issues", file="gone.c"))


def test_an_issues_text_stays_text_in_the_csv(shown, downloads):
    open_page("issues")
    assert csv_rows(downloads["issues.csv"])[0]["title"] == f"'{HOSTILE_TEXT}"


def test_an_id_of_several_trackers_lists_them_all_and_opens_none(several):
    everyones = {f"{tracker}#7" for tracker in TRACKERS}
    app = open_page("issues", find="#7")
    assert set(names(app)) == everyones
    assert "Reads as" not in plain_text(app)
    app = open_page("issues", issue="7")
    assert all(name in plain_text(app) for name in everyones)
    assert "Reads as" not in plain_text(app)
    assert opened(open_page("issues", find="WEB#7")).startswith("web#7: ")
    counted = table(open_page("issues", view="types"), "trackers")
    assert {row["tracker"]: row["issues"] for row in counted} == TRACKERS
    assert "without a repository" in open_page("diagrams").info[0].value


def test_mislabels_by_direction_with_their_reasons_in_the_csv(several, downloads):
    doubted = {row["issue_key"]: row for row in several.rows("from issue_predictions where likely_mislabelled")}
    sureness = [row["doubt"] for row in table(open_page("issues", view="mislabels"), "likely-mislabelled")]
    assert sureness == sorted(sureness, reverse=True) and len(sureness) == len(doubted)
    for direction, key, label in (("missed-bug", "api#1", "feature"), ("false-bug", "api#2", "bug")):
        app = open_page("issues", view="mislabels", direction=direction)
        expected = {name for name, row in doubted.items() if row["label"] == label}
        assert set(names(app, f"likely-mislabelled-{direction}")) == expected
        rows = csv_rows(downloads[f"likely-mislabelled-{direction}.csv"])
        saved, found = next(row for row in rows if f"{row['tracker']}#{row['id']}" == key), doubted[key]
        assert (saved["label"], saved["mislabel"]) == (label, direction)
        assert saved["words"].split("; ") == found["words"]
        assert saved["sentence"].lstrip("'") == found["sentence"]


def test_the_reader_drops_nothing_or_says_how_much(several, downloads):
    prose = markup(open_page("issues", issue="api#3")).split('"own prose">')[1].split("</div>")[0]
    assert html.unescape(re.sub("<[^>]+>", "", prose)) == WITH_CODE.replace("\r", "").replace("\t", "    ")
    apart = html.unescape("".join(re.findall("(?s)<samp>(.*?)</samp>", prose)))
    assert all(part in apart for part in ("example.org", "a < b", "cache.clear();", "Shop.java", "The end."))
    assert "The result is wrong" not in apart
    assert "characters are not shown" in open_page("issues", issue="api#4").warning[0].value
    assert downloads["issue.txt"]().count("word") == 20_002


@given(st.text("ab .\n。"), st.lists(st.text("ab .。"), max_size=4))
def test_passages_are_the_whole_text_whatever_the_sentences(text, sentences):
    found = passages(text, [{"sentence": sentence, "leaning": at} for at, sentence in enumerate(sentences)])
    assert "".join(passage.text for passage in found) == text


def test_the_study_of_several_trackers_has_every_plot(several, downloads, monkeypatch):
    monkeypatch.setattr(measure, "FLIPPED_PERCENTS", [0, 30])
    assert "coupdate issues evaluate" in open_page("issues", view="study").info[0].value
    issues = Codebase(warehouse=several).issues
    study = issues.evaluate(methods=["keywords"], jobs=1)
    issues.store_study(study)
    app = open_page("issues", view="study")
    assert "4 projects: api, docs, tools, web." in plain_text(app)
    means = [
        row for row in chart_rows(app, "project") if (row["project"], row["protocol"]) == ("mean", "cross-validation")
    ]
    assert {row["method"]: row["weighted_f"] for row in means} == dict(study["summary"]["method", "folds"].rows())
    for column, expected in (
        ("confused_share", study["quartiles"]),
        ("flipped", study["noise"].filter(pl.col("quartile").is_null())),
        ("difference", study["comparisons"]),
        ("estimate", study["regression"].drop_nulls("inflation")),
    ):
        assert [row[column] for row in chart_rows(app, column)] == expected[column].to_list() != []
    drawings = [download().decode() for name, download in downloads.items() if name.endswith(".svg")]
    assert len(drawings) == 5
    assert all("mark-symbol role-mark" in drawing and "NaN" not in drawing for drawing in drawings)
    assert "Choose one" in rerun(app.multiselect("method").set_value([])).info[0].value
