import random

import numpy as np
import pytest

from bots.house.no_thanks.expert.features import Observer
from games.no_thanks import GAME
from tuning.__main__ import COURSES
from tuning.network import Decisions, Network
from tuning.practice import PracticeGame, practise


def test_the_gradients_are_the_slope_of_the_loss():
    rng = np.random.default_rng(1)
    network = Network.fresh(5, (6, 4), 3, seed=1)
    network.weights = {name: rng.uniform(0.1, 1, w.shape) for name, w in network.weights.items()}
    features, allowed = rng.normal(size=(8, 5)), np.tile([True, False, True], (8, 1))
    slot, rows = rng.choice([0, 2], 8), np.arange(8)
    chance = network.judge(features, allowed)[0][rows, slot]
    batch = Decisions(features, allowed, slot, chance, rng.normal(size=8), rng.normal(size=8))

    def loss():
        chances, values = network.judge(features, allowed)
        entropy = -(chances * np.log(chances + 1e-12)).sum(axis=1)
        gain = chances[rows, slot] / chance * batch.advantage + 0.3 * entropy
        return np.mean((values - batch.outcome) ** 2 / 2 - gain)

    for name, gradient in network.gradients(batch, curiosity=0.3).items():
        nudge, before = 1e-7 * rng.normal(size=gradient.shape), loss()
        network.weights[name] += nudge
        assert loss() - before == pytest.approx((gradient * nudge).sum(), rel=1e-3)
        network.weights[name] -= nudge


@pytest.mark.parametrize("name", COURSES)
def test_a_lesson_makes_good_decisions_more_likely(name, tmp_path):
    course, rng = COURSES[name], random.Random(1)
    random.seed(1)
    table = PracticeGame(course, rng)
    inputs, _ = table.observer.consider(table.state.view(0))
    network = Network.fresh(len(inputs), course.hidden, course.slots, seed=1)
    batch, _ = practise(course, network, 8, 1, rng)
    network.descend(network.gradients(batch, curiosity=0), rate=1e-4)
    network.save(tmp_path / "weights.npz")

    chances, _ = Network.load(tmp_path / "weights.npz").judge(batch.features, batch.allowed)
    ratio = chances[np.arange(len(chances)), batch.slot] / batch.chance
    assert np.mean(ratio * batch.advantage) > 1e-5


def test_an_observer_who_joins_a_later_round_late_sees_what_one_who_followed_it_sees():
    state, rng = GAME.start(4, {"play_to": 1000}, b"seed"), random.Random(1)
    while state.round == 0:
        state.apply(rng.choice(state.legal_actions()))
    follower = Observer(state.view(state.seat))
    while state.round == 1:
        view = state.view(state.seat)
        assert Observer(view).consider(view) == follower.consider(view)
        assert follower.chips == view.chips
        state.apply(rng.choice(state.legal_actions()))
