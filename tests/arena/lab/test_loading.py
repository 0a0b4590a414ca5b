import random
import sys

import pytest

import games
from arena.lab import load_bot
from bots import house
from bots.match import MatchSpec, Player
from games import records

NUMBERS = "def act(view): return view.game_number"


@pytest.mark.parametrize("name", ["no-thanks", "menorah"])
def test_the_expert_chooses_as_in_the_sandbox_whatever_order_views_come_in(referee, name):
    game = games.get(name)
    table = [Player(f"expert {n}", house.submission(game, "expert")) for n in range(3)]
    played = referee.play(MatchSpec(name, {}, table, 2, b"seed")).games
    choices = [choice for each in played for choice in records.decisions(each.record)]
    expert = load_bot(name, "house:expert")
    for order in (choices, random.Random(0).sample(choices, 60)):
        assert [expert(view) for view, _ in order] == [action for _, action in order]


def test_the_masters_of_two_games_keep_their_modules_apart():
    tables = [
        (games.get(name).start(3, {}, b""), load_bot(name, "house:master"))
        for name in ("no-thanks", "menorah")
    ]
    for state, master in tables * 12:
        state.apply(master(state.view(state.seat)))
    assert [len(state.history) for state, _ in tables] == [12, 12]
    assert "master" not in sys.modules


def test_a_game_keeps_its_number_while_sealed_moves_come_to_light(tmp_path):
    (tmp_path / "bot.py").write_text(NUMBERS)
    act, numbers = load_bot("goofspiel", tmp_path), []
    for _ in range(2):
        state = games.get("goofspiel").start(2, {"cards": 4}, b"")
        for _ in range(3):
            state.apply(state.legal_actions()[0])
            numbers.append(act(state.view(1)))
            state.apply(state.legal_actions()[0])
    assert numbers == [0, 0, 0, 1, 1, 1]


def test_a_bot_is_asked_only_when_it_has_a_choice(tmp_path):
    (tmp_path / "bot.py").write_text("def act(view): return ' PASS'")
    act, state = load_bot("no-thanks", tmp_path), games.get("no-thanks").start(3, {"chips": 1}, b"")
    with pytest.raises(ValueError, match="Seat 1 has no decision"):
        act(state.view(1))
    for action in ("pass", "pass", "pass", "take"):
        assert act(state.view(state.seat)) == action
        state.apply(action)
