import pytest

from arena.ratings import classic
from arena.ratings.elo import Estimate, expected_score
from tests.arena.ratings.tables import duel, table


def test_a_lead_of_400_means_odds_of_ten_to_one():
    assert expected_score(400) == pytest.approx(10 / 11)


@pytest.mark.parametrize(
    ("result", "move"), [((1, 0, 0), 2.909), ((0, 1, 0), -29.091), ((0, 0, 1), -13.091)]
)
def test_one_game_of_2400_against_2000_with_k_32(result, move):
    moves = classic.changes(duel(*result), {0: 2400, 1: 2000}, 32)
    assert moves == pytest.approx({0: move, 1: -move}, abs=0.001)


def test_four_equals_move_by_their_share_of_the_duels():
    moves = classic.changes(table([0, 1, 2, 3], [[1, 2, 3, 4]]), {}, 24)
    assert moves == pytest.approx({0: 12, 1: 4, 2: -4, 3: -12})


def test_a_long_match_moves_a_rating_no_further_than_one_game():
    assert classic.changes(duel(100, 0), {}, 32) == pytest.approx({0: 16, 1: -16})


def test_an_anchor_does_not_move():
    assert classic.changes(duel(1, 0), {}, 32, pinned=[1]) == pytest.approx({0: 16, 1: 0})


def test_the_interval_holds_both_the_classic_rating_and_the_fitted_interval():
    rating = classic.with_interval(1516, Estimate(1700, 1650, 1750, 90, 25))
    assert (rating.low, rating.elo, rating.high) == (1516, 1516, 1750)
