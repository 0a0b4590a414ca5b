import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

import games
from games import SeededDealer
from tests.games.support import play_out


def test_a_seed_deals_the_same_in_every_release():
    # Published seeds are checked against stored games, so these must never change.
    assert games.get("no-thanks").start(3, {}, b"seed").shuffles[0][:6] == [30, 25, 3, 28, 15, 19]
    assert games.get("menorah").start(3, {}, b"seed").shuffles[0][:3] == [
        "blue6",
        "orange2",
        "soldier6",
    ]


def test_every_order_is_equally_likely():
    counts = Counter(
        tuple(SeededDealer(b"%d" % seed).deal([1, 2, 3], 3, 0, "0")) for seed in range(6000)
    )
    assert set(counts) == set(permutations([1, 2, 3]))
    assert all(900 < count < 1100 for count in counts.values())


def test_a_replayed_series_opens_each_round_alike_however_it_is_played():
    def openings(choose):
        state = play_out(games.get("menorah").start(3, {"series": True}, b"seed"), choose)
        return {number: deck for number, deck in enumerate(state.shuffles) if len(deck) == 44}

    discarding = openings(lambda state: state.stand_in())
    buying = openings(lambda state: state.legal_actions()[0])
    assert list(discarding) != list(buying)  # They reshuffled more or less often.
    assert list(discarding.values()) == list(buying.values())
    assert len({tuple(deck) for deck in buying.values()}) == 3


@pytest.mark.parametrize("name", ["no-thanks", "menorah"])
@pytest.mark.parametrize("generator", [random.Random, np.random.default_rng, random.seed])
def test_a_sample_is_drawn_from_the_given_generator_or_else_from_random(name, generator):
    view = games.get(name).start(3, {}, b"seed").view(0)
    first, again, other = (view.sample(generator(seed)).deck for seed in (1, 1, 2))
    assert first == again != other
