import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from coupdate.learning.forest import Forest
from coupdate.learning.network import Network
from coupdate.pipeline.snapshots import plan_training
from coupdate.ranking.model import Model
from coupdate.warehouse.mainline import Point


@pytest.mark.parametrize("classes", [2, 3])
def test_a_forest_scores_as_scikit_learn_does(classes):
    chance = np.random.default_rng(0)
    inputs = chance.normal(size=(300, 4))
    labels = np.digitize(inputs[:, 0] * inputs[:, 1], [0, 0.5][: classes - 1])
    inputs[chance.random(inputs.shape) < 0.1] = np.nan
    model = HistGradientBoostingClassifier(max_iter=10).fit(inputs, labels)
    forest = Forest.from_arrays(Forest.from_boosting(model).to_arrays())
    np.testing.assert_allclose(forest.logits(inputs), model.decision_function(inputs), atol=1e-5)


def test_a_network_learns_and_goes_on_from_its_weights():
    inputs = np.random.default_rng(0).normal(size=(4000, 2)).astype(np.float32)
    sample = inputs, inputs[:, 0] * inputs[:, 1] > 0, np.ones(4000, np.float32)
    network = Network.random([2, 16], 0).trained(*sample, rate=0.03, decay=0, batch=32, seed=0)
    assert np.mean((network.logits(inputs) > 0) == sample[1]) > 0.9
    barely = network.trained(*sample, rate=1e-8, decay=0, batch=32, seed=1)
    np.testing.assert_allclose(barely.logits(inputs), network.logits(inputs), atol=1e-2)


def test_the_threshold_lets_the_chosen_share_through():
    model = Model.from_bytes(Model.shipped().to_bytes())
    assert np.mean(model.complete_alarms > model.threshold(0.05)) == pytest.approx(
        0.05 - (0.05 * 0.95 / len(model.complete_alarms)) ** 0.5, abs=0.002
    )
    assert model.threshold(0) == np.inf


def test_training_windows_move_only_every_sixty_updates():
    def windows(total):
        plan = plan_training([Point(str(n), n, None, n) for n in range(1, total + 1)], 4)
        return [(start.updates, end.updates) for start, end in plan.windows]

    assert windows(2400) == windows(2459) == [(1440, 1680), (1680, 1920), (1920, 2160), (2160, 2400)]
    assert windows(2460)[-1] == (2160, 2460)
    assert windows(19) == []


def test_halfway_between_two_networks_lies_the_mean_of_their_weights():
    one, other = (Network((np.array(layer, np.float32),)) for layer in ([[2], [0]], [[4], [-6]]))
    assert one.halfway_to(other).logits(np.array([[0], [2]], np.float32)).tolist() == [-3, 3]
