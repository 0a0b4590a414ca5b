"""The master plays on rules of its own, many games at once. They must be the real rules."""

import random
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import games
from bots import house, in_process
from bots.house.master.lookahead import spelled
from bots.house.master.player import Metered, Player
from bots.house.no_thanks.expert.features import Observer

TABLES = [
    ("no-thanks", 4, {}),
    ("no-thanks", 3, {"chips": 2, "removed": [3, 20, 35]}),
    ("no-thanks", 7, {}),
    ("menorah", 2, {"scoring": "basic"}),
    ("menorah", 3, {}),
    ("menorah", 4, {}),
]


def parts(name, bot="master"):
    package = f"bots.house.{name.replace('-', '_')}.{bot}"
    return package, import_module(f"{package}.features")


def played(name, seats, options):
    """Each position of a random game, with the master's idea of it and the action to come."""
    package, features = parts(name)
    positions, rng = import_module(f"{package}.positions").Positions, random.Random(seats)
    state = games.get(name).start(seats, options, b"master")
    while not state.is_over:
        view = state.view(state.seat)
        at, legal = positions([view]), view.legal_actions
        own = spelled(at, np.flatnonzero(features.observe(at)[1]))
        action = rng.choice(own if len(legal) > 1 and rng.random() < 0.8 else legal)
        if rng.random() < 0.5:  # Or a round takes hundreds of moves.
            action = next((quick for quick in ("buy", "discard") if quick in legal), action)
        yield state, at, own, action
        state.apply(action)


@pytest.mark.parametrize(("name", "seats", "options"), TABLES)
def test_a_step_leads_where_the_rules_lead(name, seats, options):
    features, before, compared = parts(name)[1], None, 0
    for state, at, own, action in played(name, seats, options):
        assert len(state.legal_actions()) == 1 or set(own) <= set(state.legal_actions())
        if before is not None:
            np.testing.assert_allclose(
                features.observe(before)[0], features.observe(at)[0], atol=1e-4
            )
            compared += 1
        deck = state.deck
        if name == "menorah":
            deck = [0, *map(import_module(at.__module__).NUMBER.get, deck)]
        at.deck[: len(deck), 0] = deck
        at.step(np.array([at.parse(action)]).T, np.random.default_rng(0))
        before = at
    assert compared > 30
    assert before.is_over.all()
    unit = -1 if name == "no-thanks" else 5 if options else 1
    assert before.merits()[:, 0].tolist() == [unit * score for score in state.scores()]


@pytest.mark.parametrize(("name", "seats", "options"), TABLES)
def test_its_first_inputs_are_those_of_the_expert_that_it_trains_against(name, seats, options):
    features, observers = parts(name)[1], {}
    for state, at, _, _ in played(name, seats, options):
        view = state.view(state.seat)
        if len(view.legal_actions) > 1:
            if view.seat not in observers:
                observers[view.seat] = parts(name, "expert")[1].Observer(view)
            inputs, _ = observers[view.seat].consider(view)
            np.testing.assert_allclose(features.observe(at)[0][: len(inputs), 0], inputs, atol=1e-3)
    assert len(observers) == seats


def test_an_expert_who_joins_a_later_round_late_sees_what_one_who_followed_it_sees():
    state, rng = games.get("no-thanks").start(4, {"play_to": 1000}, b"seed"), random.Random(1)
    while state.round == 0:
        state.apply(rng.choice(state.legal_actions()))
    follower = Observer(state.view(state.seat))
    while state.round == 1:
        view = state.view(state.seat)
        assert Observer(view).consider(view) == follower.consider(view)
        assert follower.chips == view.chips
        state.apply(rng.choice(state.legal_actions()))


def player(name, **effort):
    package, features = parts(name)
    search = vars(import_module(f"{package}.search")) | effort
    network = Metered.load(Path(features.__file__).with_name("weights.npz"))
    positions = import_module(f"{package}.positions").Positions
    return network, Player(network, positions, features, SimpleNamespace(**search))


def work_in_a_game(name, network, master, time_left):
    """The master's work in all, and in its dearest decision."""
    game, works = games.get(name), [0]
    state, others = game.start(3, {}, b"work"), in_process.load(house.submission(game, "guide"))
    state.time_left = time_left
    random.seed(1)
    while not state.is_over:
        view, legal = state.view(state.seat), state.legal_actions()
        state.apply((others if view.seat else master).act(view) if legal[1:] else legal[0])
        if legal[1:] and not view.seat:
            works.append(network.work)
    return works[-1], max(np.diff(works))


@pytest.mark.parametrize("name", ["no-thanks", "menorah"])
def test_it_searches_within_its_effort_for_each_game_and_not_on_a_short_clock(name):
    network, master = player(name, WORK=10_000, LEAST_CHANCE=1e-9, FUTURES=16)
    work, dearest = work_in_a_game(name, network, master, time_left=60)
    assert 1000 < dearest < work < 10_000 + dearest + 60 * 101
    assert work_in_a_game(name, network, master, time_left=60) == (work, dearest)
    assert work_in_a_game(name, network, master, time_left=0.05)[1] == 101
