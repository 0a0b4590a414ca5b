import io
import json
import sys
from pathlib import Path

import pytest

from tests.bots.submission.samples import zipped

# Fails on its fifth decision of a game, so only a bot that has seen the first four can repeat it.
COUNTING = """\
seen = []
def act(view):
    seen.append(view.game_number)
    print("thinking", view.card, view.pot, view.chips, view.cards, len(view.history))
    if view.game_number == 1 and seen.count(1) == 5:
        raise ValueError("fifth")
    return "pass"
"""


@pytest.fixture
def log(arena):
    """Leaves bot.py and the records r, and gives the bot's log from the sandbox."""
    Path("bot.py").write_text(COUNTING)
    rivals = ["house:starter"] * 2
    ended = arena("play", "no-thanks", "bot.py", *rivals, "--games", 2, "--records", "r", "--json")
    return ended.json["bots"][0]["log"]


def test_the_first_fault_is_repeated_from_the_same_view_in_the_real_file(arena, log):
    ended = arena("debug", "bot.py", "r")
    (printed,) = [line for line in ended.out.splitlines() if line.startswith("thinking")]
    move = json.loads(Path("r").read_text().splitlines()[1])["faults"][0]["action"] + 1
    assert f"[game 2, move {move}] {printed}" in log
    assert ended.status == 1
    assert f'File "{Path("bot.py").resolve()}", line 6' in ended.err
    assert "arena/cli" not in ended.err


def test_without_the_warm_up_the_bot_starts_cold(arena, log):
    ended = arena("debug", "bot.py", "r", "--no-warm-up")
    assert ended.status == 0
    assert "act returned 'pass'." in ended.out


def test_pdb_stops_inside_act(arena, log, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("p ('moves', len(view.history))\ncontinue\n"))
    ended = arena("debug", "bot.py", "r", "--game", 1, "--move", 3, "--pdb")
    assert "('moves', 2)" in ended.out
    assert ended.status == 0


def test_quitting_pdb_is_not_taken_for_an_answer(arena, log, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("quit\ny\n"))
    ended = arena("debug", "bot.py", "r", "--pdb")
    assert (ended.status, ended.err) == (0, "")
    assert "act returned" not in ended.out


def test_a_zip_is_run_with_its_data(arena, log):
    files = {"x/bot.py": "def act(view): return open('answer').read()", "x/answer": "fold"}
    Path("bot.zip").write_bytes(zipped(files))
    ended = arena("debug", "bot.zip", "r")
    assert ended.status == 1
    assert "act returned 'fold', but must return one of" in ended.out


def test_a_decision_that_does_not_exist_is_named(arena, log):
    assert "no game 3" in arena("debug", "bot.py", "r", "--game", 3).err
    assert "no move 9999" in arena("debug", "bot.py", "r", "--move", 9999).err
    assert "--move" in arena("debug", "bot.py", "r", "--game", 1).err


def test_a_fault_in_game_over_does_not_hide_a_later_one_in_act(arena):
    Path("bot.py").write_text(f"{COUNTING}def game_over(view): assert view.game_number")
    arena("play", "no-thanks", "bot.py", *["house:starter"] * 2, "--games", 2, "--records", "r")
    assert "ValueError: fifth" in arena("debug", "bot.py", "r").err
    assert "No decision has a fault" in arena("debug", "bot.py", "r", "--game", 1).err


def test_a_package_is_loaded_as_in_a_match_from_its_real_files(arena, log):
    Path("mine").mkdir()
    Path("mine/bot.py").write_text("from .choice import choose\ndef act(view): return choose()")
    Path("mine/choice.py").write_text(
        "import pickle\nclass Plan: pass\n"
        "def choose(): raise ValueError(pickle.loads(b'c__main__\\nPlan\\n.').__name__)"
    )
    ended = arena("debug", "mine", "r", "--no-warm-up")
    assert f'File "{Path("mine/choice.py").resolve()}", line 3' in ended.err
    assert ended.err.strip().endswith("ValueError: Plan")


def test_an_installed_package_can_be_imported_while_the_bot_loads(arena, log, monkeypatch):
    monkeypatch.delitem(sys.modules, "six", raising=False)
    Path("bot.py").write_text("import six\ndef act(view): return six.u('take')")
    assert arena("debug", "bot.py", "r").status == 0
