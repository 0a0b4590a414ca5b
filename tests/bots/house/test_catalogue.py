import dataclasses

import pytest

import games
from bots import house
from bots.submission import read_upload

GAMES = [games.get("no-thanks"), games.get("menorah")]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


@each_game
def test_there_are_six_house_bots_and_only_the_trained_ones_are_private(game):
    assert house.names(game) == ["random", "starter", "guide", "search", "expert", "master"]
    private = [name for name in house.names(game) if not house.is_public(game, name)]
    assert private == ["expert", "master"]
    assert house.anchors(game) == {"guide": 1500}


@each_game
def test_a_house_bot_is_read_like_any_upload(game):
    for name in house.names(game):
        upload = house.filename(game, name), house.source(game, name)
        assert read_upload(*upload) == house.submission(game, name)
    assert set(house.submission(game, "expert").files) == {"bot.py", "features.py", "weights.npz"}


@pytest.mark.parametrize("name", ["champion", "tutorial", "__init__", "../menorah/guide", ""])
def test_an_unknown_name_gets_the_list_of_house_bots(name):
    with pytest.raises(games.SetupError, match="It has: random, starter, guide, search, expert"):
        house.source(GAMES[0], name)


@pytest.mark.parametrize("name", ["four-in-a-row", "reversi", "goofspiel"])
def test_the_other_built_in_games_have_no_expert(name):
    assert house.names(games.get(name)) == ["random", "starter", "guide", "search"]


def test_a_plug_in_with_the_name_of_a_built_in_game_does_not_get_its_bots():
    class View(games.View):
        pass

    plug_in = dataclasses.replace(games.get("reversi"), view=View)
    assert house.names(plug_in) == ["random", "starter"]


def test_a_plug_ins_own_master_is_an_ordinary_bot(tmp_path):
    (tmp_path / "master.py").write_text("def act(view): return view.legal_actions[0]")
    plug_in = dataclasses.replace(games.get("no-thanks"), house_folder=tmp_path)
    assert house.is_public(plug_in, "master")
    assert house.source(plug_in, "master") == (tmp_path / "master.py").read_bytes()
