"""Sampling, class noise, word features and rules, without a warehouse."""

from collections import Counter

import msgspec
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from scipy import sparse

from coupdate.errors import CoupdateError
from coupdate.study import catalogue
from coupdate.study.catalogue import Experiment
from coupdate.study.features import Attribute, Columns, Examples, SharedWords
from coupdate.study.patterns import CLASSES, TrainingSet, collapse, pattern_keys, remove_class_noise, sample
from coupdate.study.sweep import sweep
from damage import damaged


def examples(frame, labels):
    return Examples(np.asarray(labels), [Columns(frame, Columns.attributes_of(frame))])


def test_rows_share_a_key_exactly_when_they_are_equal():
    X = np.random.default_rng(0).integers(0, 3, (20_000, 9))
    keys = pattern_keys(X)
    assert len(set(keys)) == len({tuple(row) for row in X}) == len({(k, *row) for k, row in zip(keys, X, strict=True)})


@pytest.mark.parametrize("ratio", [1, 7, 50])
def test_a_sample_keeps_all_relevant_examples_and_each_patterns_share(ratio):
    random = np.random.default_rng(ratio)
    patterns = collapse(random.geometric(0.05, 9000), np.repeat([0, 2], [8900, 100]))
    drawn = sample(patterns, ratio, seed=1)
    assert drawn.counts.sum(axis=0).tolist() == [100 * ratio, 0, 100]
    got = dict(zip(drawn.rows, drawn.counts[:, 0], strict=True))
    for row, (available, _, _) in zip(*patterns, strict=True):
        assert abs(got.get(row, 0) - available * 100 * ratio / 8900) < 1


def test_a_ratio_beyond_the_data_takes_everything():
    patterns = collapse(np.arange(5), np.array([0, 0, 0, 1, 2]))
    assert sample(patterns, 50, seed=0).counts.sum(axis=0).tolist() == [3, 1, 1]


@pytest.mark.parametrize(("single_copy", "copies"), [(True, [1, 1, 1, 1]), (False, [5, 2, 3, 4])])
def test_noise_removal_keeps_the_majority_and_gives_a_tie_to_the_more_relevant_class(single_copy, copies):
    X = sparse.csr_array([[0], [0], [1], [1], [2], [2], [3]])
    noisy = TrainingSet(X, np.array([0, 2, 0, 2, 0, 1, 2]), np.array([5, 4, 2, 2, 3, 3, 4]))
    clean = remove_class_noise(noisy, single_copy=single_copy)
    found = sorted(zip(clean.X.toarray().ravel(), clean.labels, clean.copies, strict=True))
    assert found == list(zip([0, 1, 2, 3], [0, 2, 1, 2], copies, strict=True))


@pytest.mark.parametrize(("unknowns", "wordless"), [(False, 0), (True, np.nan)])
def test_a_pair_has_the_words_of_both_files(unknowns, wordless):
    bags = pl.DataFrame({"file_id": [1, 1, 1, 2, 2, 2, -4], "word": ["dial", "ring", "x", "ring", "tone", "x", "dial"]})
    pairs = pl.DataFrame({"first_file_id": [1, 1, 2, 1], "second_file_id": [2, -4, -4, 3]})
    matrix = SharedWords("comments", bags, ["dial", "ring", "tone"], pairs, unknowns).matrix(np.arange(4))
    assert sparse.issparse(matrix)
    np.testing.assert_array_equal(matrix.toarray(), [[0, 1, 0], [1, 0, 0], [0, 0, 0], [wordless, 0, 0]])


def test_a_text_attribute_is_a_flag_for_each_value_seen_in_training():
    attributes = Columns.attributes_of(pl.DataFrame({"kind": ["c", "h", "c"]}))
    assert attributes == [Attribute("kind", "text", "c"), Attribute("kind", "text", "h")]
    test = Columns(pl.DataFrame({"kind": ["h", "asm"]}), attributes)
    assert test.matrix(np.arange(2)).toarray().tolist() == [[0, 1], [0, 0]]


@pytest.mark.parametrize(
    "settings", [{}, {"learner": "1r"}, {"preparation": ("single-copy", "discretise", "single-copy")}], ids=str
)
def test_reading_the_rules_in_order_gives_the_confusion_matrix_of_the_whole_test_set(settings):
    def draw(seed):
        random = np.random.default_rng(seed)
        frame = pl.DataFrame({name: random.integers(0, 30, 4000) for name in "abc"})
        score = frame["a"] * 2 + (frame["b"] - 12).abs() + random.normal(0, 4, 4000)
        return frame, 2 * (score > 58).to_numpy()

    frame, labels = draw(1)
    (fit,) = sweep(Experiment("x", ratios=(2,), **settings), examples(*draw(0)), examples(frame, labels), seed=0)

    def holds(conditions, row):
        tests = [] if conditions == "otherwise" else [test.split(" > ") for test in conditions.split(" and ")]
        return all(row[name] > float(limit) for name, limit in tests)

    def decide(row):
        return next(CLASSES.index(rule.predicted) for rule in fit.reading.rules if holds(rule.conditions, row))

    by_hand = Counter(zip(labels, map(decide, frame.iter_rows(named=True)), strict=True))
    assert by_hand == {cell: count for cell, count in np.ndenumerate(fit.confusion) if count}
    assert fit.reading.size == len(fit.reading.rules) > 1
    assert fit.sampled[0] == 2 * fit.sampled[2]
    assert fit.confusion[2, 2] > 0.7 * fit.confusion[2].sum()


def test_the_table_has_the_whole_thesis():
    rows = catalogue.shipped()
    assert {row.experiment for row in rows} >= {*catalogue.THESIS, "A", *(f"B{n}" for n in range(1, 9))}
    assert len({(r.group_size, r.test_group_size, r.known_pairs) for r in rows if r.experiment.startswith("B")}) == 8
    assert catalogue.named(rows, "3")[0].ratios == (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 25, 30, 35, 40, 45, 50)
    assert [row.experiment for row in catalogue.select(rows, ["21", "14"])] == ["14", "16", "21"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"learner": "svm"}, "learner"),
        ({"ratios": "1 0"}, "ratios"),
        ({"features": "reports", "learner": "scm"}, "dense matrix"),
        ({"features": "syntactic reports", "unknowns": "true"}, "one bag"),
        ({"features": "context", "lagged": "true", "split": "chronological", "known_pairs": "removed"}, "class away"),
        ({"features": "reports", "used_by": "16", "repeated": "false"}, "test set"),
        ({"features": "reports", "used_by": "mine"}, "all the words"),
        ({"features": "reports", "used_by": "99"}, "no experiment 99"),
    ],
)
def test_a_row_that_makes_no_sense_or_would_leak_is_refused(cells, message):
    with pytest.raises(CoupdateError, match=message):
        catalogue.select(catalogue.shipped() + catalogue.parse([{"experiment": "mine", **cells}], "mine.csv"), [])


def test_items_may_have_commas_between_them():
    (row,) = catalogue.parse([{"experiment": "mine", "extensions": "c, h", "ratios": "1, 10 50"}], "mine.csv")
    assert (row.extensions, row.ratios) == (("c", "h"), (1, 10, 50))


TABLE = b"""experiment,variant,features,used_by,learner,confidence,penalties,repeated,ratios
mine,a,syntactic reports,16,tree,0.1,,true,1 10 50
mine,b,,,scm,,0.5 2,false,3
"""


@given(damaged(TABLE))
def test_a_damaged_table_gives_experiments_or_a_message(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "mine.csv"
    path.write_bytes(data)
    try:
        rows = catalogue.read(path)
    except CoupdateError as error:
        assert "mine.csv" in str(error)
    else:
        assert rows == msgspec.json.decode(msgspec.json.encode(rows), type=list[Experiment])  # as they are kept
        assert all(row.ratios and row.features and row.penalties for row in rows)
