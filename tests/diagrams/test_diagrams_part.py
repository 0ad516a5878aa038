import numpy as np
from sklearn.utils.estimator_checks import check_estimator

from coupdate.diagrams.paper.learners import BaggedPart
from coupdate.diagrams.paper.rules import deciding_rule, fired


def region(seed, size=600):
    """The paper's own example of two rectangular regions."""
    examples = np.random.default_rng(seed).integers(0, 50, (size, 3))
    rectangles, tones, _ = examples.T
    return examples, (rectangles >= 10) & (tones <= np.where(rectangles <= 20, 40, 15))


def test_it_is_a_scikit_learn_estimator():
    check_estimator(BaggedPart(2), on_skip=None)


def test_rules_print_as_if_then_with_thresholds_that_occur():
    part = BaggedPart(1).fit([[0], [1], [2], [2], [9], [10], [12]], ["no"] * 4 + ["yes"] * 3)
    assert part.describe(["rectangles"]).splitlines() == [
        "IF rectangles <= 2 THEN no (4 covered, 0 wrong)",
        "IF no earlier rule fired THEN yes (3 covered, 0 wrong)",
    ]


def test_it_learns_a_union_of_regions_through_noise():
    examples, truth = region(0)
    noisy = truth ^ (np.random.default_rng(1).random(len(truth)) < 0.05)
    part = BaggedPart(random_state=0).fit(examples, noisy)
    assert len(set(part.rules_)) == 10
    assert part.score(*region(2)) > 0.95


def test_each_example_is_counted_by_the_first_rule_that_covers_it():
    examples, truth = region(0)
    [rules] = BaggedPart(1).fit(examples, truth).rules_
    assert np.bincount(fired(rules, examples)).tolist() == [sum(rule.counts) for rule in rules]
    assert not rules[-1].conditions


def test_labels_without_a_pattern_give_few_rules():
    examples, _ = region(0)
    [rules] = BaggedPart(1).fit(examples, np.random.default_rng(3).random(len(examples)) < 0.2).rules_
    assert len(rules) <= 3


def test_the_rule_shown_covers_the_example_and_agrees_with_the_vote():
    part = BaggedPart(random_state=0).fit(*region(0))
    for example in region(1, 30)[0]:
        rule = deciding_rule(part.rules_, example)
        assert rule.covers(example[None])
        assert rule.shares.argmax() == part.predict(example[None])
