"""The code of the docs, as it stands there."""

import re
import shlex
from pathlib import Path

from arena.environment import CHECKOUT
from games import records
from tests.games.support import random_record


def blocks(page, language):
    text = (CHECKOUT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.S)


def test_the_first_script_plays_a_game_to_its_end():
    exec(blocks("lab.md", "python")[0], names := {})
    assert names["state"].is_over


def test_the_trained_bot_passes_the_check_and_beats_the_starter(arena):
    _, training, bot = blocks("lab.md", "python")
    exec(training, {})
    Path("learner/bot.py").write_text(bot)
    check, match = (shlex.split(line)[1:] for line in blocks("lab.md", "sh")[1].splitlines())

    assert arena(*check).status == 0
    assert arena(*match, "--games", 40, "--seed", 1, "--records", "games.jsonl").status == 0
    played = records.read(Path("games.jsonl").read_bytes())
    assert not any(each.faults for each in played)
    assert sum(each.ranks[each.bots.index("learner")] == 1 for each in played) > 20


def test_the_training_set_has_a_row_of_its_own_for_each_decision(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games.jsonl").write_bytes(records.to_lines([random_record("reversi", 2)]))
    for code in blocks("records.md", "python"):
        exec(code, names := {})
    assert len({row.tobytes() for row in names["inputs"]}) == len(names["targets"]) > 10
