from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coupdate.issues.corpus import Corpus
from coupdate.issues.hashing import COLUMNS, Grams, Phrases, Tokens
from coupdate.issues.labels import UNKNOWN, classes_of
from coupdate.issues.reporters import reporter_records
from coupdate.issues.text import sentences, separate
from made_issues import frame, made_issues


def parts_of(body):
    return separate(pl.DataFrame({"title": ["Title"], "body": [body]}))


@pytest.mark.parametrize(
    ("part", "text"),
    [
        ("code", "```python\nsecret = 1\n```"),
        ("code", "{code:java}secret{code}"),
        ("code", "{{{\nsecret\n}}}"),
        ("code", "int secret = 1;"),
        ("trace", "\tat org.secret.Main.run(Main.java:3)"),
        ("trace", '  File "secret.py", line 3, in main'),
        ("links", "https://example.org/secret"),
        ("template", "<!-- Describe\nthe secret -->"),
        ("template", "### Steps to the secret"),
        ("template", "- [x] I have read the secret"),
    ],
)
def test_what_is_not_prose_is_set_apart(part, text):
    parts = parts_of(f"Before it.\r\n{text}\r\nAfter it.").row(0, named=True)
    assert parts["prose"].split() == ["Before", "it.", "After", "it."]
    assert [name for name, found in parts.items() if "secret" in found] == [part]


def test_sentences_start_with_the_title_and_keep_dotted_names_whole():
    found = sentences(parts_of("Since 1.2.3 app.run() hangs. Why?\n----\n崩溃了。请修复"))["sentence"]
    assert found.to_list() == ["Title", "Since 1.2.3 app.run() hangs.", "Why?", "崩溃了。", "请修复"]


def test_an_issues_features_do_not_depend_on_the_other_issues():
    issues = frame(made_issues(6))
    assert np.array_equal(Corpus(issues).counts[[3]].toarray(), Corpus(issues[3]).counts.toarray())


@given(st.lists(st.text("ab é字?", max_size=12), min_size=1, max_size=5))
def test_token_weights_add_up_to_each_texts_score(texts):
    weights = np.sin(np.arange(COLUMNS, dtype=np.float32))
    tokens = Tokens.of(pl.Series(texts), 10)
    for block in (Phrases(tokens, 3), Grams(tokens)):
        shares = block.token_weights(weights, np.arange(len(tokens.rows)))
        assert np.bincount(tokens.rows, shares, len(texts)) == pytest.approx(block.counts() @ weights, abs=1e-4)


@pytest.mark.parametrize(
    ("kind", "labels", "expected"),
    [
        (None, ["bug"], "bug"),
        (None, ["P1", "type: defect"], "bug"),
        (None, ["kind/feature"], "feature"),
        (None, ["C-bug"], "bug"),
        (None, ["🐛 Bug"], "bug"),
        (None, ["enhancement :sparkles:"], "feature"),
        (None, ["not a bug"], "non-bug"),
        (None, ["debugger", "area/docs"], None),
        (None, ["bug", "enhancement"], None),
        ("Issue", ["question"], "question"),
        ("Issue", [], None),
        ("New Feature", ["bug"], "feature"),
        ("Production Bug", None, "bug"),
        ("Spike", None, "spike"),
    ],
)
def test_labels_map_to_types(kind, labels, expected):
    known_bug = {"id": "2", "title": "y", "type": "Bug", "labels": None}  # without one, an unknown type might be it
    assert frame([{"id": "1", "title": "x", "type": kind, "labels": labels}, known_bug])["label"][0] == expected


def test_rare_types_are_learned_together_as_non_bugs():
    classes = classes_of(pl.Series(["bug"] * 3 + ["task"] * 3 + ["a", "b", "c", None]), 3)
    assert classes.types == ["task", "non-bug", "bug"]
    assert classes.labels.tolist() == [2, 2, 2, 0, 0, 0, 1, 1, 1, UNKNOWN]


FILED = st.tuples(
    st.sampled_from(["a", "b", "", None]), st.none() | st.integers(0, 5), st.sampled_from([0, 1, UNKNOWN])
)


@given(st.lists(FILED, min_size=1, max_size=12))
def test_a_reporters_record_holds_only_strictly_earlier_issues(filed):
    rows = [(who, None if day is None else datetime(2020, 1, 1) + timedelta(day)) for who, day, _ in filed]
    issues = pl.DataFrame(rows, {"reporter": pl.String, "created_at": pl.Datetime}, orient="row")
    expected = []
    for who, day, _ in filed:
        earlier = [(d, bug) for w, d, bug in filed if who and w == who and None not in (d, day) and d < day]
        labels = [bug for _, bug in earlier if bug != UNKNOWN]
        expected.append((len(earlier), len(labels), sum(labels), day - min(earlier)[0] if earlier else 0))
    assert reporter_records(issues, np.array([bug for _, _, bug in filed])).rows() == expected
