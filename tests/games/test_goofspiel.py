import itertools
import random

import pytest

from games import SEALED, Move
from games.conformance import check_game
from games.goofspiel import GAME
from games.wire import encode_view
from tests.games.support import Stacked, play, random_record


@pytest.mark.parametrize(
    ("bids", "won"),
    [("10 4", [9, 0]), ("10 10", [0, 0]), ("10 10 4", [0, 0, 0]), ("4 4 10", [0, 0, 9])],
)
def test_only_a_single_highest_bid_takes_the_prize(bids, won):
    view = play(GAME.start(len(won), {}, Stacked(9, 2)), *bids.split()).view(0)
    assert (view.won, view.prize, view.past_prizes) == (won, 2, [9])
    assert view.past_bids == [list(map(int, bids.split()))]
    assert [set(range(1, 14)) - set(hand) for hand in view.hands] == [
        {bid} for bid in view.past_bids[0]
    ]


@pytest.mark.parametrize("players", GAME.players)
def test_nothing_that_a_seat_gets_depends_on_a_rivals_sealed_bid(players):
    start = play(GAME.start(players, {"cards": 4}, b"deal"), *"1234"[:players])
    for waiting in range(1, players):
        shown = {}
        for bids in itertools.product(*start.hands[:waiting]):
            state = play(start.copy(), *map(str, bids))
            for seat in range(players):
                view = state.view(seat)
                sample = view.sample(random.Random(1))
                seen = encode_view(view), sample.history, sample.bids, state.scores()
                assert shown.setdefault((seat, bids[seat : seat + 1]), seen) == seen


def test_a_sample_keeps_ones_own_bid_and_draws_each_rivals_from_that_rivals_hand():
    state = play(GAME.start(4, {"cards": 3}, b"deal"), *"1231", *"312")
    view, rng = state.view(1), random.Random(1)
    assert view.history[4:] == [Move(0, SEALED), Move(1, "1"), Move(2, SEALED)]
    samples = [view.sample(rng) for _ in range(60)]
    assert {tuple(each.bids) for each in samples} == {(2, 1, 1), (2, 1, 2), (3, 1, 1), (3, 1, 2)}
    assert all(each.is_consistent() for each in samples)


def test_a_record_has_one_shuffle_and_every_bid():
    record = random_record("goofspiel", 3)
    (prizes,) = record.shuffles
    assert sorted(prizes) == list(range(1, 14))
    for seat in range(3):
        assert sorted(map(int, record.actions[seat::3])) == sorted(prizes)


@pytest.mark.parametrize("cards", [3, 7, 13])
def test_it_conforms(cards):
    check_game(GAME, {"cards": cards}, seeds=1)
