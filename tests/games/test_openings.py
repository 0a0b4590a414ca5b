import dataclasses

import pytest

import games
from games import four_in_a_row, no_thanks
from games.conformance import check_game

GAME = four_in_a_row.GAME


def test_one_setting_gives_any_game_the_option():
    game = dataclasses.replace(no_thanks.GAME, opening=3, players=range(4, 5))
    assert game.setup(4)["opening"] == 3
    assert len(game.opening_moves(game.start(4, {"opening": 5}, b"seed"))) == 5
    check_game(game, seeds=1)
    assert "opening" not in dataclasses.replace(game, opening=None).setup(4)


def test_a_games_own_option_of_that_name_is_not_an_opening():
    stake = games.Integer(name="opening", help="", low=0, high=9, default=5)
    game = dataclasses.replace(no_thanks.GAME, options=(*no_thanks.GAME.options, stake))
    assert game.opening_moves(game.start(3, {}, b"seed")) == []
    with pytest.raises(games.SetupError, match="cannot have an option of that name"):
        dataclasses.replace(game, opening=2)


def test_the_deal_decides_the_opening_and_leaves_no_shuffle():
    states = [GAME.start(2, {"opening": 6}, seed) for seed in (b"one", b"one", b"two")]
    one, again, two = map(GAME.opening_moves, states)
    assert one == again != two and len(one) == 6
    assert (states[0].history, states[0].shuffles) == ([], [])


def test_an_opening_never_ends_the_game():
    for seed in range(100):
        state = GAME.start(2, {"rows": 4, "columns": 4, "line": 3, "opening": 40}, bytes([seed]))
        for action in GAME.opening_moves(state):
            state.apply(action)
        assert len(state.history) >= 4 and not state.is_over


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"opening": -1}, "from 0 to 40"),
        ({"limits": {"move": 5}}, "may give time_ms, move_ms"),
        ({"limits": {"move_ms": 0.5}}, "whole numbers"),
        ({"earlier_rules": (GAME,)}, "lower `rules`"),
    ],
)
def test_a_wrong_declaration_is_refused(change, message):
    with pytest.raises(games.SetupError, match=message):
        dataclasses.replace(GAME, **change)
