import numpy as np
import pytest

from bots.house.master.network import SEATS, softmax
from tuning import learner
from tuning.__main__ import COURSES, course_of, untrained
from tuning.learner import Examples, Learner
from tuning.lineups import Rivals
from tuning.practice import practise, start


def test_the_gradients_are_the_slope_of_the_loss():
    rng, rows = np.random.default_rng(1), np.arange(8)
    network = Learner.fresh(5, (6, 4), 3, rng)
    network.weights = {name: rng.uniform(0.1, 0.3, w.shape) for name, w in network.weights.items()}
    features, allowed = rng.normal(0, 0.2, (8, 5)), np.tile([True, False, True], (8, 1))
    slot, seated = rng.choice([0, 2], 8), np.tile(np.isin(range(SEATS), [0, 1, 6]), (8, 1))
    targets = rng.random((8, 3, SEATS)) * seated[:, None]
    targets[:, 0] /= targets[:, 0].sum(axis=1, keepdims=True)
    chance = softmax(network(features.T).likings, allowed.T)[slot, rows]
    is_own, weight, advantage = rows % 2 == 0, rng.random(8), rng.normal(size=8)
    batch = Examples(features, allowed, slot, chance, is_own, weight, advantage, seated, targets)

    def loss():
        outputs, (wins, beaten, to_come) = network(features.T), targets.transpose(1, 2, 0)
        chances = softmax(outputs.likings, allowed.T)
        entropy = -(chances * np.log(chances + 1e-12)).sum(axis=0)
        gain = chances[slot, rows] / chance * advantage + 0.3 * entropy
        surprise = -np.log(softmax(outputs.guesses, allowed.T)[slot, rows])
        errors = (
            -learner.WINS * wins * np.log(softmax(outputs.wins, seated.T) + 1e-12)
            + learner.BEATEN * (outputs.beaten - beaten) ** 2 / 2
            + learner.TO_COME * (outputs.to_come - to_come) ** 2 / 2
        )
        choosing = np.where(is_own, -gain, learner.GUESSES * surprise)
        return np.mean(choosing + weight * (errors * seated.T).sum(axis=0))

    for name, gradient in network.gradients(batch, curiosity=0.3).items():
        nudge, before = 1e-7 * rng.normal(size=gradient.shape), loss()
        network.weights[name] += nudge
        assert loss() - before == pytest.approx((gradient * nudge).sum(), rel=1e-3)
        network.weights[name] -= nudge


@pytest.mark.parametrize("name", COURSES)
def test_a_lesson_makes_good_decisions_more_likely(name, tmp_path):
    course, rng = course_of(name), np.random.default_rng(1)
    network = untrained(course, rng, games=4)
    tables = start(course, course.game.ladder_players, 32, rng)
    examples, _ = practise(Rivals(course), network, tables, np.ones(3), rng)
    own = examples[np.flatnonzero(examples.is_own)]
    own.weight[:] = 0
    network.descend(network.gradients(own, curiosity=0), rate=1e-4)
    network.save(tmp_path / "weights.npz")

    likings = Learner.load(tmp_path / "weights.npz")(own.features.T).likings
    ratio = softmax(likings, own.allowed.T)[own.slot, np.arange(len(own.slot))] / own.chance
    assert np.mean((ratio - 1) * own.advantage) > 1e-5
