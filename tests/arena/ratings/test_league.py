from random import Random

import numpy as np
import pytest

from arena.ratings.league import League
from arena.ratings.rated_match import RatedMatch
from benchmarks.league import is_wrong, run


@pytest.mark.parametrize("seats", [2, 4])
def test_it_ends_once_the_order_is_known(seats):
    league = run([100, 300, 0], seed=1, seats=seats)
    assert (league.ending, list(league.ratings)) == ("settled", [1, 0, 2])
    assert league.games < 3000
    assert league.head_to_head(1)[2] == pytest.approx(1 - league.head_to_head(2)[1])
    assert league.head_to_head(1)[2] > 0.7


def test_looking_after_every_match_does_not_put_equals_in_an_order():
    leagues = [run([0, 0, 0, 0], seed) for seed in range(6)]
    assert not any(is_wrong(league, [0] * 4) for league in leagues)
    assert {gap for league in leagues for gap in league.gaps.values()} == {"equal"}


@pytest.mark.parametrize("budget", [1, 10, 101])
def test_the_budget_is_kept_to_the_game_and_shared_among_all(budget):
    league = run([0] * 9, seed=1, most_games=budget)
    assert (league.ending, league.games) == ("budget", budget)
    assert len(league.ratings) == (4 if budget == 1 else 9)


def test_a_broken_bot_is_benched_and_the_rest_are_ranked():
    league, waiting = League(3, 2, 5000, Random(0)), []
    while waiting.extend(league.fixtures()) or not league.ending:
        fixture = waiting.pop(0)
        ranks = np.tile(fixture.players, (fixture.games, 1))
        league.add(RatedMatch(fixture.players, ranks, ranks == 2, np.arange(fixture.games)))
    assert (league.ending, league.benched, league.gaps) == ("settled", {2}, {(0, 1): "ahead"})
    assert league.ratings[2].games < 100
