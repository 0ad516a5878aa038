import json
import subprocess
import sys

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coupdate.errors import CoupdateError
from coupdate.issues.classify import classify, likely_mislabelled, read_labelled
from coupdate.issues.corpus import Corpus
from coupdate.issues.labels import read_seed
from coupdate.issues.shipped import load_shipped
from coupdate.issues.shipping import train_shipped
from damage import damaged
from made_issues import CHINESE, export, frame, made_issues, shuffled_types, unlabelled


def classified(run, *args):
    return json.loads(run("issues", "classify", *args, "--format", "json").stdout)


def test_without_labels_the_shipped_model_answers_with_its_reasons():
    body = "We use it daily. It crashes with an exception. Thanks for the project."
    found = classify(
        frame(
            [
                {"id": "1", "title": "Problem with saving", "body": body},
                {"id": "2", "title": "Add support for dark themes", "body": "It would be nice to have."},
            ]
        )
    )
    bug, wish = found.predictions.to_dicts()
    assert (bug["type"], wish["type"], bug["model"]) == ("bug", "non-bug", "shipped")
    assert wish["bug_probability"] < 0.1
    assert "crashes" in bug["words"]
    assert "add" in wish["words"]
    leaning = found.sentences.filter(pl.col("row") == 0, pl.col("leaning") > 0)
    assert leaning.select("position", "sentence").rows() == [(1, bug["sentence"]), (3, "It crashes with an exception.")]
    assert found.sentences.filter(row=1)["leaning"].max() < 0


def test_three_types_are_learned_and_given_to_unlabelled_issues():
    rows = made_issues(90, ("bug", "feature", "question"))
    found = classify(frame(rows[:60] + unlabelled(rows[60:]))).predictions
    assert found["type"].to_list() == [row["type"] for row in rows]
    assert set(found["model"]) == {"own"}


def test_own_labels_outweigh_the_shipped_model():
    rows = [row | {"type": "bug" if row["type"] == "feature" else "task"} for row in made_issues(100)]
    assert classify(frame(rows)).predictions["type"].to_list() == [row["type"] for row in rows]


def test_each_tracker_can_mean_something_else_by_the_same_words():
    opposite = [row | {"type": "bug" if row["type"] == "feature" else "feature"} for row in made_issues(100, seed=1)]
    found = classify(pl.concat([frame(made_issues(100), "one"), frame(opposite, "other")])).predictions
    assert (found["type"] == found["label"]).mean() > 0.95


@pytest.mark.parametrize("as_training_file", [False, True])
def test_no_issue_is_judged_by_its_own_label(as_training_file):
    """Each title is unique and the labels are random, so only a leak could do better than chance."""
    rows = [row | {"title": f"word{row['id']} " * 3} for row in shuffled_types(made_issues(200))]
    issues = frame(rows)
    found = classify(issues, train=issues if as_training_file else None).predictions
    assert (found["type"] == found["label"]).mean() < 0.62
    assert found["bug_probability"].is_between(0.2, 0.8).mean() > 0.9


def test_with_a_training_file_the_issues_own_labels_are_not_learned():
    train, rows = frame(made_issues(40)), made_issues(30, seed=1)
    first, second = (classify(frame(asked), train=train).predictions for asked in (rows, shuffled_types(rows)))
    assert first["bug_probability"].equals(second["bug_probability"])
    assert first["type"].equals(first["label"], check_names=False)


def test_wrong_labels_are_listed_and_stop_counting_as_bugs():
    rows = made_issues(120)
    rows[10]["type"], rows[21]["type"] = "feature", "bug"
    doubted = likely_mislabelled(classify(frame(rows)).predictions)
    assert sorted(doubted.select("id", "type", "is_bug").rows()) == [("11", "bug", False), ("22", "feature", False)]


def test_another_language_is_learned_from_labels_and_admitted_without_them():
    rows = made_issues(60, phrases=CHINESE)
    assert classify(frame(rows)).predictions["type"].to_list() == [row["type"] for row in rows]
    guessed = classify(frame([{"id": "1", "title": "程序启动时崩溃", "body": "结果不正确。"}]))
    assert 0.35 < guessed.predictions["bug_probability"][0] < 0.65
    assert "learned from English" in guessed.notes[-1]


def test_a_megabyte_of_log_does_not_hide_what_the_issue_says():
    log = "2024-01-01 10:00:00 ERROR failed with an exception\n" * 25_000
    rows = [{"id": "1", "title": "Add an option for quieter logs", "body": f"It would be nice to have.\n{log}"}]
    found = classify(frame(rows))
    assert found.predictions["type"][0] == "non-bug"
    assert found.sentences.height == 2


TEXT = st.none() | st.text(max_size=30) | st.sampled_from(["```", "<!--", "{code}", "\x00", "?", "a" * 5000])


@settings(max_examples=12)
@given(st.lists(st.tuples(TEXT, TEXT), min_size=1, max_size=4), st.booleans())
def test_any_text_gets_a_probability_even_without_dates_or_reporters(texts, labelled):
    rows = [
        {"id": str(number), "title": title, "body": body, "type": ["bug", "task"][number % 2] if labelled else None}
        for number, (title, body) in enumerate((texts * 10)[:10])
    ]
    assert classify(frame(rows)).predictions["bug_probability"].is_between(0, 1).all()


def test_issues_without_any_text_are_a_guess():
    assert classify(frame([{"id": "1"}])).predictions.select("bug_probability", "words").row(0) == (0.5, [])


def test_the_shipped_model_scores_its_training_issues_without_their_family(tmp_path):
    def family(name, rows):
        return frame([row | {"title": f"{row['title']} {name}"} for row in rows], name).with_columns(
            family=pl.lit(name)
        )

    private = {"bug": (["zork {}"], ["Quux."]), "feature": (["blorb {}"], ["Frotz."])}
    own = family("private", made_issues(80, phrases=private))
    others = [family(name, made_issues(80, seed=seed)) for seed, name in enumerate("abc")]
    train_shipped(pl.concat([own, *others])).save(tmp_path / "model.npz")
    shipped = load_shipped(tmp_path / "model.npz")

    def gap(issues):
        logits = shipped.opinion(Corpus(issues)).logits
        return np.mean(logits[::2]) - np.mean(logits[1::2])

    assert abs(gap(own)) < 0.5
    assert gap(own.with_columns(pl.col("title") + " again")) > 2


def test_the_shipped_model_answers_without_scikit_learn_or_dbt(tmp_path):
    file = export(tmp_path / "issues.csv", unlabelled(made_issues(2)))
    script = (
        "import sys; from coupdate.cli.main import main; main(sys.argv[1:], standalone_mode=False);"
        "assert not {'sklearn', 'dbt'} & set(sys.modules)"
    )
    command = [sys.executable, "-c", script, "issues", "classify", file]
    assert "non-bug" in subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stdout


def test_the_command_learns_from_another_export(run, tmp_path):
    rows = made_issues(6, seed=1)
    asked = export(tmp_path / "new.csv", [{"id": row["id"], "title": row["title"]} for row in rows])
    found = classified(run, asked, "--train", export(tmp_path / "old.csv", made_issues(40)))
    assert [(row["id"], row["type"]) for row in found] == [(row["id"], row["type"]) for row in rows]


def test_a_single_class_falls_back_but_is_refused_as_a_training_file(run, tmp_path):
    bugs = export(tmp_path / "bugs.csv", made_issues(20, ["bug"]))
    assert "shipped" in run("issues", "classify", bugs).stderr
    assert "20 bug" in run("issues", "classify", bugs, "--train", bugs, status=2).stderr


def test_too_many_issues_are_refused(run, tmp_path, monkeypatch):
    monkeypatch.setattr("coupdate.issues.classify.MAX_ISSUES", 10)
    file = export(tmp_path / "issues.csv", made_issues(20))
    assert "the limit is 10" in run("issues", "classify", file, status=2).stderr


def test_a_labels_file_replaces_the_seed(run, tmp_path):
    names = {"bug": "Ouch", "feature": "Wunsch"}
    file = export(tmp_path / "issues.csv", [row | {"type": names[row["type"]]} for row in made_issues(20)])
    (tmp_path / "labels.csv").write_text("Label;Type\r\nouch;Bug\r\nwunsch;wish\r\n", encoding="utf-8-sig")
    assert {row["model"] for row in classified(run, file)} == {"shipped"}
    assert {row["type"] for row in classified(run, file, "--labels", tmp_path / "labels.csv")} == {"bug", "wish"}
    assert "no column 'label'" in run("issues", "classify", file, "--labels", file, status=2).stderr


@settings(max_examples=30)
@given(damaged(pl.DataFrame(made_issues(12)).write_csv().encode()))
def test_a_damaged_training_file_gives_probabilities_or_a_message(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "old.csv"
    path.write_bytes(data)
    try:
        found = classify(frame(made_issues(2, seed=1)), train=read_labelled(path))
    except CoupdateError as error:
        assert "old.csv" in str(error) or "the training file" in str(error)
    else:
        assert found.predictions["bug_probability"].is_between(0, 1).to_list() == [True, True]


@given(damaged(b"label,type\nbug,bug\nkind/feature,Wish\nissue,\n"))
def test_a_damaged_labels_file_gives_labels_or_a_message(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "types.csv"
    path.write_bytes(data)
    try:
        seed = read_seed(path)
    except CoupdateError as error:
        assert "types.csv" in str(error)
    else:
        assert all(label is None or label == label.strip().lower() != "" for label in seed.values())


def test_nothing_to_classify_is_a_message(run, tmp_path):
    (tmp_path / "none.csv").write_text("id,title\n")
    assert "no issues" in run("issues", "classify", tmp_path / "none.csv", status=2).stderr
    assert "build --issues" in run("issues", "classify", status=2).stderr
