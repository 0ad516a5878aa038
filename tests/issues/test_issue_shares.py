from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy.special import expit

from coupdate.issues.classify import classify
from coupdate.issues.labels import UNKNOWN
from coupdate.issues.mixture import load_mixtures, save_mixtures
from coupdate.issues.mixture_fitting import Scored, fit_mixtures
from coupdate.issues.shipped import load_shipped
from made_issues import CHINESE, frame, made_issues, unlabelled


def scored(share, count=1000, shift=0.0, family=0, seed=0):
    """Bugs' scores lie around 1.7 and others' around -1.7, so that without a shift they are log-odds at even shares."""
    chance = np.random.default_rng(seed)
    is_bug = chance.permutation(np.arange(count) < share * count).astype(int)
    return Scored(family, chance.normal(1.7 * (2 * is_bug - 1) + shift, np.sqrt(3.4)), is_bug)


def estimate(mixture, tracker, shown=False):
    return mixture.share(tracker.scores, np.where(shown, tracker.is_bug, np.full(len(tracker.scores), UNKNOWN)))


TRACKERS = [scored(share, family=at, seed=at) for at, share in enumerate((0.3, 0.55, 0.8), 1)]


@pytest.fixture(scope="module")
def mixtures():
    return fit_mixtures(TRACKERS, 2)


@pytest.mark.parametrize("share", [0, 0.2, 0.5, 0.85, 1])
def test_the_share_is_found_from_scores_alone(mixtures, share):
    assert estimate(mixtures[0], scored(share)) == pytest.approx(share, abs=0.07)


@pytest.mark.parametrize("shift", [-1.2, 1.2])
def test_a_shift_of_all_scores_is_not_taken_for_a_share(mixtures, shift):
    tracker = scored(0.5, 20_000, shift)
    assert abs(expit(tracker.scores).mean() - 0.5) > 0.14
    assert estimate(replace(mixtures[0], shift_spread=1, most_issues=5000), tracker) == pytest.approx(0.5, abs=0.05)


def test_labels_correct_the_estimate(mixtures):
    tracker, mixture = scored(0.7, shift=-1.5), load_mixtures()[0]
    errors = [abs(estimate(mixture, tracker, np.arange(1000) < count) - 0.7) for count in (0, 100)]
    assert errors[1] < min(errors[0], 0.08)


def test_labels_on_bugs_alone_do_not_make_bugs_of_the_rest(mixtures):
    tracker = scored(0.6)
    shown = (tracker.is_bug == 1) & (np.cumsum(tracker.is_bug) <= 500)
    assert estimate(mixtures[0], tracker, shown) == pytest.approx(100 / 500, abs=0.1)


def test_a_mixture_owes_nothing_to_the_family_that_its_model_was_spared(mixtures, tmp_path):
    save_mixtures(fit_mixtures([scored(0.95, shift=2, family=1), *TRACKERS[1:]], 2), tmp_path / "other.npz")
    everything, spared = load_mixtures(tmp_path / "other.npz")
    assert all(np.array_equal(value, vars(mixtures[1])[name]) for name, value in vars(spared).items())
    assert everything.usual_share > mixtures[0].usual_share
    assert len(load_mixtures()) == len(load_shipped().models)


VAGUE = {"id": "vague", "title": "Sidebar width on small screens", "body": "The sidebar is narrow."}


def tracker(name, types, count=60):
    return frame([*unlabelled(made_issues(count, types, seed=2)), VAGUE], name)


def vague(found):
    return found.predictions.filter(id="vague")["bug_probability"].to_list()


def test_each_tracker_gets_its_own_share_and_is_told_it():
    bugs, wishes = tracker("bugs", ["bug"]), tracker("wishes", ["feature"])
    together = classify(pl.concat([bugs, wishes]))
    assert vague(together) == vague(classify(bugs)) + vague(classify(wishes))
    assert vague(together)[0] > 0.5 > vague(together)[1]
    shares = dict(together.predictions.select("tracker", "bug_share").rows())
    assert shares["bugs"] > 0.9 and shares["wishes"] < 0.1
    assert f"{shares['bugs']:.0%} of 61 in bugs, {shares['wishes']:.0%} of 61 in wishes" in together.notes[-1]


def test_a_few_issues_move_it_less_than_many():
    alone, few, many = (vague(classify(tracker("t", ["feature"], count)))[0] for count in (0, 2, 60))
    assert abs(alone - few) < 0.1 and few - many > 0.3


def test_a_tracker_without_labels_does_not_inherit_the_share_of_one_with_them():
    labelled = frame(made_issues(60, ["bug"] * 5 + ["feature"]), "labelled")
    found = classify(pl.concat([labelled, tracker("bugs", ["bug"]), tracker("wishes", ["feature"])]))
    assert vague(found)[0] > 0.5 > vague(found)[1]
    assert set(found.predictions["model"]) == {"own"}


def test_a_training_file_gives_way_on_the_share_only_if_its_own_model_agrees():
    rows = made_issues(60)
    among_bugs, among_wishes = (classify(tracker("new", [kind]), train=frame(rows)) for kind in ("bug", "feature"))
    assert vague(among_bugs) > vague(among_wishes)
    opposite = frame([row | {"type": "bug" if row["type"] == "feature" else "task"} for row in rows])
    assert classify(tracker("new", ["feature"]), train=opposite).predictions["bug_share"][0] > 0.8


def test_one_issue_in_english_does_not_set_the_share_of_many_in_another_language():
    rows = [{"id": row["id"], "title": row["title"][-5:]} for row in made_issues(40, phrases=CHINESE)]
    found = classify(frame([*rows, *unlabelled(made_issues(1, seed=1))])).predictions
    assert found["bug_share"][0] == pytest.approx(0.5, abs=0.1)
