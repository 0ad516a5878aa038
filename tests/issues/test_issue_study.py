import json

import numpy as np
import polars as pl
import pytest
from scipy.stats import ttest_rel

from coupdate.issues.study import measure, statistics
from coupdate.issues.study.measure import Project, weighted_f
from coupdate.issues.study.methods import METHODS
from coupdate.issues.study.paper import perplexity_features
from coupdate.issues.study.run import projects_of
from made_issues import export, frame, made_issues, shuffled_types


def test_weighted_f_follows_the_papers_equation():
    truth, said = np.array([1, 1, 1, 0]), np.array([1, 1, 0, 0])
    assert weighted_f(truth, said) == pytest.approx((3 * 0.8 + 1 * 2 / 3) / 4)


def test_perplexity_features_on_a_worked_example():
    wavering, silent, sure = perplexity_features(np.array([0, 0, 0, 2]), np.array([0.5, 0.9, 0.1, 1.0]), 3)
    entropy = (np.log(2) - 2 * (0.9 * np.log(0.9) + 0.1 * np.log(0.1))) / 3
    assert wavering == pytest.approx([np.log(4), np.log(2), np.log(3), 0.9, 0.1, 0.5, 1, 1, np.exp(entropy)])
    assert silent[[0, -1]].tolist() == [0, 2]
    assert sure[-2:] == pytest.approx([0, 1], abs=0.01)


def test_every_method_learns_and_none_sees_a_test_label():
    rows, test = made_issues(160), np.arange(0, 160, 3)
    project = Project("demo", frame(rows))
    answers = dict(project.predict(test, METHODS))
    assert set(answers) == set(METHODS)
    assert [name for name, found in answers.items() if weighted_f(project.truth[test], found) < 0.9] == ["keywords"]

    project.truth = project.truth ^ np.isin(np.arange(160), test)
    assert all(np.allclose(found, answers[name]) for name, found in project.predict(test, METHODS))


def test_the_split_by_time_keeps_a_timestamp_on_one_side_and_leaves_out_the_undated():
    rows = made_issues(52)
    for row in rows[35:45]:
        row["created"] = rows[35]["created"]
    rows[50]["created"] = rows[51]["created"] = None
    dated, newest = Project("demo", frame(rows[::-1])).by_time
    assert dated.issues.height == 50
    assert sorted(dated.issues["issue_id"][newest].cast(int)) == list(range(36, 51))


def test_flipped_labels_lower_the_curve(monkeypatch):
    monkeypatch.setattr(measure, "FLIPPED_PERCENTS", [0, 30])
    clean, noisy = (row["weighted_f"] for row in measure.noise_curve(Project("demo", frame(made_issues(90))), ["svm"]))
    assert noisy < clean == 1


def test_comparisons_are_paired_and_corrected():
    svm = np.linspace(0.6, 0.9, 6)
    found = {"default": svm + np.linspace(0.03, 0.04, 6), "svm": svm, "nb": svm + np.tile([0.01, -0.01], 3)}
    rows = [(str(at), "folds", method, score) for method, each in found.items() for at, score in enumerate(each)]
    table = statistics.comparisons(pl.DataFrame(rows, ["project", "protocol", "method", "weighted_f"], orient="row"))
    clear, _, none = table.to_dicts()
    assert (clear["method"], clear["against"], clear["wins"]) == ("default", "svm", 6)
    assert clear["p_value"] == pytest.approx(3 * ttest_rel(found["default"], svm).pvalue)
    assert 0 < clear["lower"] < 0.035 < clear["upper"]
    assert none["lower"] < 0 < none["upper"]


def test_the_regression_finds_a_planted_effect_and_skips_absent_measures():
    random = np.random.default_rng(0)
    projects = pl.DataFrame({"project": list("abcdefgh"), "issues": random.integers(100, 9000, 8)}).with_columns(
        median_words=0, reporters=None, age_days=None
    )
    confused = random.integers(0, 50, 80)
    folds = pl.DataFrame(
        {
            "project": list("abcdefgh") * 10,
            "confused": confused,
            "median_words": random.integers(20, 90, 80),
            "weighted_f": 0.9 - 0.05 * np.log(confused + 0.5) + random.normal(0, 0.01, 80),
        }
    )
    terms = {row["term"]: row for row in statistics.regression(folds, projects).to_dicts()}
    assert terms["log(confused + 0.5)"]["upper"] < 0
    assert terms["log(median words + 0.5)"]["p_value"] > 0.05
    assert "log(reporters)" not in terms
    assert 0.9 < terms["marginal R squared"]["estimate"] <= terms["conditional R squared"]["estimate"]


def test_an_export_of_several_large_trackers_is_several_projects():
    one, other = frame(made_issues(100), "one"), frame(made_issues(100), "other")
    assert list(projects_of([("both", pl.concat([one, other]))])) == ["one", "other"]
    assert list(projects_of([("moved", pl.concat([one, other.head(5)])), ("moved", one)])) == ["moved", "moved (2)"]


def test_the_command_stores_its_tables_and_says_what_it_left_out(run, tmp_path, monkeypatch):
    monkeypatch.setattr(measure, "FLIPPED_PERCENTS", [0, 30])
    files = [
        export(tmp_path / "clean.csv", made_issues(40)),
        export(tmp_path / "random.csv", shuffled_types(made_issues(60))),
        export(tmp_path / "undated.csv", [row | {"created": None, "reporter": None} for row in made_issues(50)]),
        export(tmp_path / "tiny.csv", made_issues(6)),
    ]
    store = ("--warehouse", tmp_path / "warehouse")
    result = run("issues", "evaluate", *files, "--method", "keywords", "--jobs", 1, *store)
    assert "Left out tiny" in result.stderr
    assert "undated is not measured by time" in result.stderr
    assert run("issues", "evaluate", "--stored", *store).stdout == result.stdout

    def stored(name):
        return json.loads(run("issues", "evaluate", "--stored", "--table", name, "--format", "json", *store).stdout)

    svm = {(row["project"], row["protocol"]): row["weighted_f"] for row in stored("scores") if row["method"] == "svm"}
    assert len(svm) == 5
    assert svm["random", "folds"] < 0.7 < svm["clean", "time"]
    assert max(stored("projects"), key=lambda row: row["quartile"])["project"] == "random"
    assert {row["flipped"] for row in stored("noise")} == {0, 0.3}
    assert "needs a project" in run("issues", "evaluate", files[-1], status=2).stderr
