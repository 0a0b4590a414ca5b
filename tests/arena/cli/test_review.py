import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest

from arena.cli.review import _label_meant
from benchmarks.harness.site import ARENA
from games.records import to_lines
from tests.arena.competitions.events import GREEDY
from tests.games.plug_ins import EXAMPLE
from tests.games.support import random_record

BOTS = ["mine.py", "house:guide", "house:guide#2"]
QUICK = ("--cpu-seconds", 0.3)


def test_what_play_saves_is_reviewed_alike_on_any_cores_and_leads_to_debug(arena):
    Path("my bot.py").write_bytes(GREEDY)
    table = ["no-thanks", "my bot.py", "house:guide", "house:starter"]
    arena("play", *table, "--games", 2, "--seed", 1, "--records", "my games.jsonl")
    command = ("review", "my games.jsonl", "--bot", "my bot.py", "--top", 3, *QUICK)

    moves = arena(*command, "--json", "--jobs", 2).json["moves"]
    assert len(moves) == 3
    assert all((move["played"], move["better"]) == ("take", "pass") for move in moves)
    assert moves[0]["loss"] >= moves[1]["loss"] >= moves[2]["loss"] > 0

    text = arena(*command, "--jobs", 1).out
    assert all(f"{move['loss']:.1%}" in text for move in moves)
    assert "Action played" in text and "early" in text
    line = next(line for line in text.splitlines() if " debug " in line)
    debugged = arena(*shlex.split(line[line.index("debug") :]))
    where = f"Game {moves[0]['game']}, move {moves[0]['move']}"
    assert debugged.out.startswith(where) and "(my bot.py) played 'take'" in debugged.out


def test_a_plug_in_needs_nothing_more(tmp_path):
    (info := tmp_path / "kuhn-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: kuhn\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[botarena.games]\nkuhn-poker = kuhn_poker:GAME\n")
    record = {"format": 1, "game": "kuhn-poker", "rules": 1, "players": 2, "bots": ["a", "b"]}
    record |= {"options": {"hands": 1}, "shuffles": [["jack", "king"]], "actions": ["bet", "fold"]}
    (file := tmp_path / "games.jsonl").write_text(json.dumps(record), "utf-16")
    env = os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{EXAMPLE}"}
    command = [*ARENA, "review", file, "--bot", "b", "--json", "--jobs=1", "--cpu-seconds=0.2"]
    done = subprocess.run(command, env=env, capture_output=True, check=True)
    (move,) = json.loads(done.stdout)["moves"]
    assert (move["move"], move["played"], move["better"], move["loss"]) == (2, "fold", "call", 1)


def lines(*records):
    return to_lines(records).decode()


GOOD = lines(random_record(bots=BOTS))


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (GOOD, ["--bot", "mine"], "no bot 'mine'. It has: house:guide, house:guide#2, mine.py."),
        (GOOD, ["--cpu-seconds", "nan"], "above 0"),
        (lines(random_record()), [], "do not name their bots"),
        (GOOD + lines(random_record("menorah", bots=BOTS)), [], "menorah, no-thanks"),
        (GOOD + GOOD.replace('"take"', '"fold"', 1), [], "Game 2 of games.jsonl is wrong"),
        (GOOD.replace("no-thanks", "chess"), [], "chess"),
        (GOOD.replace('"rules":1', '"rules":9'), [], "Version 9"),
        (GOOD.replace('"mine.py"', '"mine.py","extra"'), [], "4 bots for 3 seats"),
        ("def act(view): ...", [], "Line 1 is not JSON"),
        ("", [], "holds no records"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_named(arena, text, flags, cause):
    Path("games.jsonl").write_text(text)
    ended = arena("review", "games.jsonl", "--bot", "mine.py", *flags)
    assert (ended.status, ended.out) == (2, "")
    assert cause in ended.err


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("./mine.py", "mine.py"),
        (".\\mine.py", "mine.py"),
        ("house:guide", "house/guide@1"),
        ("ada/bold", "ada/bold@3"),
        ("bold", None),
        ("cy/guide", None),
    ],
)
def test_a_bot_may_be_named_as_elsewhere_if_one_label_fits(typed, label):
    record = random_record(players=4, bots=["mine.py", "house/guide@1", "ada/bold@3", "bo/bold@1"])
    assert _label_meant(typed, [record]) == (label or typed)


def test_it_tells_of_faults(arena):
    Path("crash.py").write_text("def act(view): raise ValueError")
    table = ["no-thanks", "crash.py", "house:guide", "house:starter"]
    arena("play", *table, "--games", 2, "--records", "games.jsonl")
    assert "faulted in 2 of 2 games" in arena("review", "games.jsonl", "--bot", "crash.py").err
