"""`arena games`, `new` and `check`."""

from pathlib import Path

import pytest


def test_games_lists_options_and_house_bots(arena):
    text = arena("games").out
    assert all(word in text for word in ["no-thanks", "menorah", "play_to", "house:expert"])
    listed = {game["name"]: game for game in arena("games", "--json").json}
    assert listed["menorah"]["players"] == [2, 3, 4]


@pytest.mark.parametrize("game", ["no-thanks", "menorah"])
def test_a_new_bot_passes_the_check(arena, game):
    assert arena("new", game, "my bots/first.py").status == 0
    ended = arena("check", game, "my bots/first.py", "--json")
    assert (ended.status, ended.json["ok"]) == (0, True)


def test_new_never_overwrites(arena):
    Path("bot.py").write_text("my work")
    assert arena("new", "no-thanks").status == 2
    assert Path("bot.py").read_text() == "my work"


@pytest.mark.parametrize(
    ("code", "words"), [("", "is empty"), ("def act(view): 1 / 0", "ZeroDivisionError")]
)
def test_check_says_no_with_status_1(arena, code, words):
    Path("bot.py").write_text(code)
    ended = arena("check", "no-thanks", "bot.py", "--json")
    assert (ended.status, ended.json["ok"]) == (1, False)
    assert words in ended.json["message"]


def test_check_can_use_a_competitions_table(arena):
    Path("bot.py").write_text(
        "def act(v): return 'take' if (v.players, v.options['chips']) == (5, 3) else None"
    )
    assert arena("check", "no-thanks", "bot.py").status == 1
    assert arena("check", "no-thanks", "bot.py", "--players", 5, "--option", "chips=3").status == 0
