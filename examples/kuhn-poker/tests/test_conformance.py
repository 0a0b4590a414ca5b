from kuhn_poker import GAME

from games.conformance import check_game


def test_the_game_conforms():
    check_game(GAME)
