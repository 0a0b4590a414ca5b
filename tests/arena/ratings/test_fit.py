import math
from itertools import permutations
from random import Random

import choix
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.ratings import intervals
from arena.ratings.elo import ELO_PER_LOGIT, are_tied
from arena.ratings.fit import fit
from arena.ratings.strengths import PRIOR
from arena.ratings.tally import Sums, Tally
from tests.arena.ratings.tables import duel, season, table, tally_of


def elos(ratings):
    return [ratings[player].elo for player in sorted(ratings)]


@pytest.mark.parametrize("seats", [2, 4, 7])
def test_the_fit_agrees_with_an_independent_library(seats):
    tables = season(seats, seats=seats, matches=20, games=8)
    wins = [
        (each.players[a], each.players[b])
        for each in tables
        for ranks in each.ranks
        for a, b in permutations(range(seats), 2)
        if ranks[a] < ranks[b]
    ]
    theirs = choix.opt_pairwise(8, wins, alpha=PRIOR / 2, tol=1e-9)
    assert elos(fit(tally_of(*tables))) == pytest.approx(1500 + ELO_PER_LOGIT * theirs, abs=0.02)


def test_three_wins_in_four_are_a_lead_of_191():
    ratings = fit(tally_of(duel(7500, 2500)))
    assert elos(ratings) == pytest.approx([1595.4, 1404.6], abs=0.1)


def test_a_duel_gets_the_textbook_interval():
    rating = fit(tally_of(duel(5000, 5000)), {1: 1000})[0]
    margin = 1.96 * ELO_PER_LOGIT / math.sqrt(10_000 / 4)
    assert (rating.low, rating.high) == pytest.approx((1000 - margin, 1000 + margin), abs=0.05)


def test_a_tie_counts_half():
    assert elos(fit(tally_of(duel(50, 0, ties=50)))) == elos(fit(tally_of(duel(75, 25))))


def test_a_game_with_a_fault_is_rated_only_against_the_faulted_seat():
    ratings = fit(tally_of(table([0, 1, 2], [[1, 2, 3]] * 50, faulted=[[0, 0, 1]] * 50)))
    assert ratings[0].elo == ratings[1].elo > ratings[2].elo


def test_two_faulted_seats_tie():
    duels = table([0, 1, 2], [[1, 2, 2]], faulted=[[0, 1, 1]]).duels
    assert (duels.games[0, 1, 2], duels.half_points[0, 1, 2]) == (1, 1)


def test_a_bot_in_two_seats_has_one_rating_and_does_not_play_itself():
    duels = table([7, 3, 7], [[1, 2, 3]]).duels
    assert duels.players == [3, 7]
    assert duels.games[0].tolist() == [[0, 2], [2, 0]]
    assert duels.half_points[0].tolist() == [[0, 2], [2, 0]]


@pytest.mark.parametrize("games", [1, 100, 100_000])
def test_a_perfect_record_gets_a_finite_rating_with_a_wide_interval(games):
    winner, loser = fit(tally_of(duel(games, 0))).values()
    assert 1500 < winner.elo < 2700 and winner.elo + loser.elo == pytest.approx(3000)
    assert winner.high - winner.low > 100


def test_an_anchor_shifts_the_scale_and_has_no_interval():
    tally = tally_of(*season(1))
    free, pinned = fit(tally), fit(tally, {3: 1000})
    assert np.mean(elos(free)) == pytest.approx(1500, abs=0.01)
    assert (pinned[3].low, pinned[3].elo, pinned[3].high) == (1000, 1000, 1000)
    assert elos(pinned) == pytest.approx(np.array(elos(free)) + 1000 - free[3].elo, abs=0.02)


def test_several_anchors_all_keep_their_elo():
    ratings = fit(tally_of(*season(1)), {0: 1000, 1: 2000})
    assert (ratings[0].elo, ratings[1].elo) == (1000, 2000)


def test_bots_with_no_link_to_the_anchor_get_very_wide_intervals():
    ratings = fit(tally_of(duel(500, 500), duel(500, 500, players=(2, 3))), {0: 1500})
    assert ratings[1].high - ratings[1].low < 50
    assert ratings[2].high - ratings[2].low > 1000


def test_the_order_of_matches_makes_no_difference_at_all():
    tables = season(2)
    assert fit(tally_of(*tables)) == fit(tally_of(*Random(0).sample(tables, len(tables))))


def test_sums_survive_being_stored():
    tally = tally_of(*season(3))
    stored = {player: Sums.from_bytes(sums.to_bytes()) for player, sums in tally.players.items()}
    assert fit(Tally(stored)) == fit(tally)


def test_neighbours_are_tied_until_the_games_tell_them_apart():
    assert are_tied(*fit(tally_of(duel(58, 42))).values())
    assert not are_tied(*fit(tally_of(duel(62, 38))).values())


def test_in_a_huge_field_the_approximate_intervals_are_near_the_exact_ones(monkeypatch):
    tally, playing = tally_of(*season(4, bots=40, matches=200)), range(10)
    exact = fit(tally, {0: 1500})
    monkeypatch.setattr(intervals, "MOST_EXACT", 12)
    rough = fit(tally, {0: 1500}, playing=playing)
    assert elos(rough) == elos(exact)
    for bot in range(1, 40):
        width = (rough[bot].high - rough[bot].low) / (exact[bot].high - exact[bot].low)
        assert 0.93 < width < 1.07


@st.composite
def odd_tables(draw):
    players = draw(st.lists(st.integers(0, 6), min_size=2, max_size=5))
    row = st.lists(st.integers(1, 3), min_size=len(players), max_size=len(players))
    ranks = np.array(draw(st.lists(row, min_size=1, max_size=3)) * draw(st.sampled_from([1, 200])))
    return table(players, ranks, faulted=(ranks == 3) & draw(st.booleans()))


@given(st.lists(odd_tables(), min_size=1, max_size=6), st.sampled_from([{}, {0: 0, 1: 9000}]))
def test_any_results_give_finite_ratings_inside_their_intervals(tables, anchors):
    with np.errstate(divide="raise", invalid="raise"):
        ratings = fit(tally_of(*tables), anchors)
    for rating in ratings.values():
        assert -10_000 < rating.low <= rating.elo <= rating.high < 20_000
