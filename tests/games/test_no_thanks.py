import random

import pytest

from games import IllegalAction, rank
from games.no_thanks import CARDS, GAME, added_points, points
from tests.games.support import Stacked, play, play_out


def start(players=3, first=(), **options):
    return GAME.start(players, options, Stacked(*first))


@pytest.mark.parametrize(
    ("cards", "expected"),
    [([13, 14, 15, 18], 31), ([13, 14, 15, 17, 18], 30), ([13, 14, 15, 16, 17, 18], 13), ([], 0)],
)
def test_a_run_counts_its_lowest_card(cards, expected):
    assert points(cards) == expected


def test_added_points_is_the_change_in_points():
    rng = random.Random(1)
    for _ in range(300):
        card, *hand = rng.sample(CARDS, rng.randint(1, 20))
        assert added_points(card, hand) == points([card, *hand]) - points(hand)


def test_equal_scores_share_a_rank():
    assert rank([20, 20, 31], lower_is_better=True) == [1, 1, 3]
    assert rank([20, 20, 31], lower_is_better=False) == [2, 2, 1]


@pytest.mark.parametrize(("players", "chips"), [(3, 11), (4, 11), (5, 11), (6, 9), (7, 7)])
def test_the_opening_depends_on_the_table(players, chips):
    view = start(players).view(0)
    assert (view.chips, view.cards_left, view.to_move) == ([chips] * players, 23, 0)
    assert view.options == {"chips": chips, "removed": [], "play_to": None}


def test_the_taker_gets_the_pot_and_decides_again():
    view = play(start(first=[30, 12]), "pass", "pass", "take").view(2)
    assert (view.to_move, view.card, view.pot) == (2, 12, 0)
    assert (view.chips, view.cards) == ([10, 10, 13], [[], [], [30]])
    assert [(move.seat, move.action, move.card) for move in view.history] == [
        (0, "pass", 30),
        (1, "pass", 30),
        (2, "take", 30),
    ]


def test_a_seat_without_chips_must_take():
    state = start(chips=1)
    assert state.stand_in() == "pass"
    play(state, "pass", "pass", "pass")
    assert (state.legal_actions(), state.stand_in()) == (["take"], "take")
    with pytest.raises(IllegalAction, match="seat 0, which may play: take"):
        state.apply("pass")


def test_case_and_spaces_in_an_action_do_not_matter():
    assert play(start(), "  PaSs\n").history[0].action == "pass"


def test_no_action_is_legal_after_the_end():
    state = play(start(), *["take"] * 24)
    assert (state.is_over, state.legal_actions()) == (True, [])
    assert state.view(1).scores == [3 - 11, -11, -11]
    with pytest.raises(IllegalAction, match="after the end"):
        state.apply("take")


def test_known_removed_cards_are_never_dealt_nor_sampled():
    removed = [3, 7, 11, 15, 19, 23, 27, 31, 35]
    state = GAME.start(4, {"removed": removed}, b"seed")
    sample = state.view(0).sample()
    assert sorted(state.shuffles[0]) == sorted(set(CARDS) - set(removed))
    assert sorted([sample.card, *sample.deck]) == sorted(state.shuffles[0])


@pytest.mark.parametrize(("face_down", "chance"), [(18, 0.67), (3, 0.25)])
def test_samples_hold_an_unseen_card_as_often_as_the_deck_does(face_down, chance):
    view, rng = play(start(), *["take"] * (23 - face_down)).view(0), random.Random(1)
    assert view.cards_left == face_down
    share = sum(35 in view.sample(rng).deck for _ in range(3000)) / 3000
    assert share == pytest.approx(chance, abs=0.03)


def test_a_total_exactly_at_play_to_plays_on():
    # Seat 0 takes 12 to 35, which is one run: 12 points less 11 chips.
    at_limit = play(start(first=range(12, 36), play_to=1), *["take"] * 24)
    assert (at_limit.is_over, at_limit.round, at_limit.seat) == (False, 1, 1)
    view = at_limit.view(1)
    assert (view.totals, view.chips, view.cards_left) == ([1, -11, -11], [11] * 3, 23)
    assert play(start(first=range(12, 36), play_to=0), *["take"] * 24).is_over


def test_the_hundredth_round_is_the_last():
    state = play_out(start(play_to=500), lambda state: "take")
    assert (len(state.shuffles), len(state.history)) == (100, 2400)
    assert state.scores() == [34 * 3 - 1100, 33 * 3 - 1100, 33 * 3 - 1100]
