import platform

import pytest

import games
from bots import house
from bots.check import check_spec, verdict
from bots.match import Limits
from bots.submission import read_upload
from tests.bots.submission.samples import CLEAN, SOURCE, zipped


def trial(referee, data, filename="mine.py", limits=Limits()):  # noqa: B008
    return referee.play(check_spec("no-thanks", 3, {}, limits, read_upload(filename, data)))


def refusal(referee, code, **how):
    answer = verdict(trial(referee, code.encode(), **how))
    assert not answer.ok
    return answer.message


@pytest.mark.parametrize("game", games.available().values(), ids=lambda game: game.name)
def test_the_starter_passes_having_sat_in_every_seat(referee, game):
    starter, seats = house.submission(game, "starter"), game.ladder_players
    result = referee.play(check_spec(game.name, seats, game.ladder_options, Limits(), starter))
    assert {played.seating.index(0) for played in result.games} == set(range(seats))
    assert verdict(result).ok
    assert verdict(result).cpu_per_game == result.players[0].cpu_seconds / seats


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("def act(view)\n    return 'take'", ["Syntax error in mine.py, line 1", "Correct"]),
        ("def act(view):\n    return “take”", ["curly quotes in mine.py, line 2", "straight"]),
        ("def act(view):\n    return ‘take'", ["curly quotes in mine.py, line 2"]),
        ("def act(view):\n    return 'take’", ["curly quotes in mine.py, line 2"]),
        ("def act(view):\n\xa0\xa0return 'take'", ["no-break space in mine.py, line 2", "Retype"]),
        ("def act(view):\n    return\u200b 'take'", ["invisible character in mine.py, line 2"]),
        ("x = 2 – 1", ["typographic dash in mine.py, line 1", "minus"]),
        ("def act(view):\nreturn 'take'", ["indentation in mine.py, line 2", "four spaces"]),
        ("def Act(view): return 'take'", ["no function named act", "Define act(view)"]),
        ("if __name__ == '__main__':\n    def act(v): pass", ["no function named act", "not run"]),
        ("\ndef act(): return 'take'", ["signature in mine.py, line 2", "def act(view)"]),
        ("def act(view, state): return 'take'", ["wrong signature", "def act(view)"]),
        ("\nimport pandas", ["pandas is not available in mine.py, line 2", "numpy"]),
        ("import django", ["django is not available"]),
        ("def act(view):\n    import torch", ["torch is not available in mine.py, line 2"]),
        ("def act(view):\n    return input()", ["input()", "mine.py, line 2", "Nobody is there"]),
        ("import sys\nsys.exit()", ["ended its own process", "return an action"]),
        ("open('weights.txt')", ["mine.py, line 1", "in a zip with the bot"]),
        ("open('scores.txt', 'w')", ["mine.py, line 1", "can write none"]),
        ("import threading\nthreading.Thread().start()", ["line 2", "Remove that call"]),
        ("import socket\nsocket.socket()", ["line 2", "cannot use the network"]),
        ("def act(view): return True", ["returned True", '"take"', '"pass"']),
        ("def act(view): print('take')", ["returned None", '"take"', "without `return`"]),
        ("def act(view): return 'fold'", ["returned 'fold'", '"take"', '"pass"']),
        ("async def act(view): return 'take'", ["not `async def act`"]),
        ("def act(view): return bytearray(10**9)", ["memory limit", "Keep less"]),
        ("def act(v): return 'take'\ndef game_over(v): 1 / 0", ["line 2", "in game_over"]),
    ],
)
def test_a_refusal_names_the_cause_the_line_and_the_remedy(referee, code, expected):
    message = refusal(referee, code)
    assert [words for words in expected if words not in message] == [], message


def test_an_endless_loop_is_refused_wherever_it_is(referee):
    quick = Limits(time_ms=20, load_ms=100)
    assert "view.time_left" in refusal(referee, "def act(view):\n  while True: pass", limits=quick)
    assert "top level" in refusal(referee, "while True: pass", limits=quick)


@pytest.mark.pitfall("failed to start")
def test_a_crash_shows_file_line_traceback_and_python_version(referee):
    files = {"bot.py": "import helper\n", "helper.py": "\n\nLIMIT = {}['absent']\n"}
    message = verdict(trial(referee, zipped(files))).message
    assert message.startswith("The bot crashed in helper.py, line 3: KeyError: 'absent'")
    assert "Traceback (most recent call last)" in message
    assert "import helper" in message
    assert f"Python {platform.python_version()}" in message


SPLIT = {
    "My Bot/main.py": "from lib.brain import act\r\n",
    "My Bot/lib/brain.py": SOURCE.replace("10", "int(open('données.txt').read())").encode("cp1252"),
    "My Bot/données.txt": "10\r\n",
    "__MACOSX/My Bot/._main.py": b"\0\5\26\7",
}


@pytest.mark.parametrize(
    ("filename", "data"),
    [
        ("My Bot (2).PY", SOURCE.replace("\n", "\r\n").encode("utf-16")),
        ("random.py", b"import random\nrandom.randrange(2)\n" + CLEAN),
        ("json.py", b"import json\njson.dumps(1)\n" + CLEAN),
        ("statistics.py", b"from statistics import mean\n" + CLEAN),
        ("games.py", b"from games import View\n" + CLEAN),
        ("bot.py", CLEAN + b"if __name__ == '__main__':\n    input()\n"),
        ("bot.zip", zipped(SPLIT)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bot_as_people_save_it_plays_exactly_as_the_clean_file(referee, filename, data):
    saved, clean = trial(referee, data, filename), trial(referee, CLEAN)
    assert verdict(saved).ok, verdict(saved).message
    assert [g.record.actions for g in saved.games] == [g.record.actions for g in clean.games]
    assert saved.players[0].log == clean.players[0].log
