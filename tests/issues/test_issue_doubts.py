import json

import polars as pl
import pytest

from coupdate.errors import CoupdateError
from coupdate.issues.classify import classify
from coupdate.issues.doubts import likely_mislabelled, with_doubts
from made_issues import export, frame, made_issues


def judged(label, bug_probability, title, sure=0.8):
    row = {"label": label, "bug_probability": bug_probability, "title": title, "type": "task", "words": ["when"]}
    rows = pl.DataFrame([row], schema_overrides={"label": pl.String, "title": pl.String})
    return with_doubts(rows, sure).row(0, named=True)


@pytest.mark.parametrize(
    ("label", "bug_probability", "title", "mislabel", "is_bug"),
    [
        ("bug", 0.2, "Add a theme", "false-bug", False),
        ("bug", 0.2, None, "false-bug", False),
        ("bug", 0.21, "Add a theme", None, True),
        ("feature", 0.9, "NPE on close", "missed-bug", False),
        ("task", 0.99, "close() throws IllegalStateException", "missed-bug", False),
        ("feature", 0.89, "NPE on close", None, False),
        ("feature", 0.99, "The error message is unclear", None, False),
        ("feature", 0.99, "Changes are not saved", None, False),  # not "hang"
        ("feature", 0.99, None, None, False),
        ("feature", 0.01, "Tidy the build", None, False),  # reads as a task
        (None, 0.01, "Crash on close", None, False),
    ],
)
def test_each_direction_has_its_own_rule(label, bug_probability, title, mislabel, is_bug):
    row = judged(label, bug_probability, title)
    assert (row["mislabel"], row["likely_mislabelled"], row["is_bug"]) == (mislabel, bool(mislabel), is_bug)


def test_the_setting_moves_both_directions():
    assert judged("bug", 0.4, "Add a theme", sure=0.6)["mislabel"] == "false-bug"
    assert judged("feature", 0.8, "Deadlock on close", sure=0.6)["words"] == ["deadlock", "when"]


def test_either_direction_is_listed_with_its_reasons(run, tmp_path):
    rows = made_issues(120)
    rows[10] |= {"type": "feature", "title": "The cache crashes on startup"}
    rows[21]["type"] = "bug"
    file = export(tmp_path / "issues.csv", rows)
    for direction, issue_id, word in (("missed-bug", "11", "crashes"), ("false-bug", "22", None)):
        result = run("issues", "classify", file, "--direction", direction, "--format", "json")
        (row,) = json.loads(result.stdout)
        assert (row["id"], row["mislabel"]) == (issue_id, direction)
        assert row["sentence"] and row["words"] and word in (None, row["words"][0])
        assert "2 of 120 labels" in result.stderr


def test_an_export_of_bug_labels_alone_does_not_vouch_for_them():
    wish = {"id": "wish", "title": "Add support for dark themes", "body": "It would be nice to have.", "type": "bug"}
    found = classify(frame([*made_issues(100, ["bug"]), wish])).predictions
    assert likely_mislabelled(found, "false-bug")["id"].to_list() == ["wish"]
    with pytest.raises(CoupdateError, match="false-bug or missed-bug"):
        likely_mislabelled(found, "bug")
