import pytest

import games
from games import SetupError
from games.menorah import GAME as MENORAH
from games.no_thanks import GAME as NO_THANKS


def test_an_unknown_game_gets_the_list_of_games():
    with pytest.raises(SetupError, match=r"no game 'chess'. The games are: no-thanks, menorah"):
        games.get("chess")


@pytest.mark.parametrize(
    "players", [2, 8, -1, True, 4.0, "4", None, pytest.param(10**5000, id="huge")]
)
def test_a_wrong_table_size_names_the_allowed_ones(players):
    with pytest.raises(SetupError, match="is for 3 to 7 players"):
        NO_THANKS.setup(players)


@pytest.mark.parametrize(
    ("game", "options", "allowed"),
    [
        (NO_THANKS, {"chip": 5}, "Its options are: chips, removed, play_to"),
        (NO_THANKS, ["chips"], "names with values"),
        *((NO_THANKS, {"chips": n}, "from 1 to 55") for n in (0, 56, True, 5.0, "5", 10**5000)),
        *(
            (NO_THANKS, {"removed": cards}, "up to 9 different whole numbers from 3 to 35")
            for cards in ([2], [36], [5, 5], list(range(3, 13)), [[3]], 5, "5", [10**5000])
        ),
        (NO_THANKS, {"play_to": -1}, "from 0 to"),
        (MENORAH, {"scoring": "\0\ud800"}, "basic or advanced"),
        (MENORAH, {"scoring": []}, "basic or advanced"),
        (MENORAH, {"series": 1}, "true or false"),
    ],
)
def test_a_wrong_option_names_what_is_allowed(game, options, allowed):
    with pytest.raises(SetupError, match=allowed) as caught:
        game.setup(3, options)
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    ("game", "typed", "expected"),
    [
        (NO_THANKS, "chips=7", {"chips": 7}),
        (NO_THANKS, " Play-To = 500 ", {"play_to": 500}),
        (NO_THANKS, "play_to=none", {"play_to": None}),
        *(
            (NO_THANKS, f"removed={cards}", {"removed": [10, 20]})
            for cards in ("20,10", "[10, 20]", "10 20", "10, 20,")
        ),
        (NO_THANKS, "removed=[]", {"removed": []}),
        (MENORAH, "scoring=Basic", {"scoring": "basic"}),
        (MENORAH, "series=True", {"series": True}),
        (MENORAH, "series=no", {"series": False}),
    ],
)
def test_options_are_read_as_people_type_them(game, typed, expected):
    assert game.parse_options([typed]) == expected


@pytest.mark.parametrize("typed", ["chips", "chips=many", "chips=1.5", "chips=" + "9" * 5000])
def test_a_mistyped_option_names_what_is_allowed(typed):
    with pytest.raises(SetupError, match="from 1 to 55"):
        NO_THANKS.parse_options([typed])


@pytest.mark.parametrize(
    ("game", "given"),
    [(NO_THANKS, {}), (NO_THANKS, {"removed": [9, 4]}), (MENORAH, {"series": True})],
)
def test_options_survive_being_set_up_again_and_shown_in_a_form(game, given):
    options = game.setup(4, given)
    assert game.setup(4, options) == options
    assert {o.name: o.parse(o.format(options[o.name])) for o in game.options} == options
