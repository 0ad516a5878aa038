"""IF-THEN rules as data, which answer without scikit-learn."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from coupdate.diagrams.arrays import Floats, Ints, Mask


class Condition(Struct, frozen=True, array_like=True):
    attribute: int
    above: bool
    threshold: float


class Rule(Struct, frozen=True, array_like=True):
    conditions: tuple[Condition, ...]
    counts: tuple[float, ...]  # the training examples that it covered, by class

    def covers(self, examples: Floats) -> Mask:
        covered = np.ones(len(examples), bool)
        for condition in self.conditions:
            covered &= (examples[:, condition.attribute] > condition.threshold) == condition.above
        return covered

    @property
    def shares(self) -> Floats:
        return np.array(self.counts) / sum(self.counts)

    def describe(self, names: Sequence[str], classes: Sequence[object]) -> str:
        tests = [
            f"{names[test.attribute]} {'>' if test.above else '<='} {test.threshold:g}" for test in self.conditions
        ]
        covered, verdict = sum(self.counts), classes[int(self.shares.argmax())]
        record = f"{covered:g} covered, {covered - max(self.counts):g} wrong"
        return f"IF {' AND '.join(tests) or 'no earlier rule fired'} THEN {verdict} ({record})"


# The first rule that covers an example decides it; the last covers all.
RuleList = tuple[Rule, ...]


def fired(rules: RuleList, examples: Floats) -> Ints:
    """The index of the rule that decides each example."""
    return np.asarray(np.argmax([rule.covers(examples) for rule in rules], axis=0))


def vote(bag: Sequence[RuleList], examples: Floats) -> Floats:
    """The class shares of the rules that fire, averaged over the lists."""
    votes = [np.array([rule.shares for rule in rules])[fired(rules, examples)] for rules in bag]
    return np.asarray(np.mean(votes, axis=0))


def deciding_rule(bag: Sequence[RuleList], example: Floats) -> Rule:
    """Of the rules that fire for one example, the best supported that agrees with their vote."""
    verdict = vote(bag, example[None]).argmax()
    firing = [rules[int(fired(rules, example[None])[0])] for rules in bag]
    return max(firing, key=lambda rule: (rule.shares.argmax() == verdict, bool(rule.conditions), sum(rule.counts)))
