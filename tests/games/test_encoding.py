import dataclasses
import hashlib
import os
import re
import subprocess
import sys

import pytest

import games
from arena.environment import CHECKOUT
from bots.check import check_spec, verdict
from bots.match import Limits
from bots.submission import Submission
from games import records
from games.conformance import ConformanceError, check_game
from games.encoding import DefaultEncoding, encoding_of
from tests.arena.replays.conftest import kuhn
from tests.bots.conftest import any_referee, referee_with
from tests.games.plug_ins import EXAMPLE
from tests.games.support import Stacked, play, random_record

__all__ = ["any_referee", "kuhn", "referee_with"]

# Trained bots rest on these. A release must not change them.
RELEASED = {
    "no-thanks": (222, 2, "12a1ab968937"),
    "menorah": (292, 369, "60ab4408a11d"),
    "four-in-a-row": (84, 7, "42286beda510"),
    "reversi": (128, 65, "0e331d7b7f74"),
    "goofspiel": (58, 13, "47bf93f2cbe5"),
    "kuhn-poker": (94, 6, "9ce01a3bba09"),
    "default menorah": (1701, 223, "ad28c30b309c"),
}


def table_of(name):
    game = games.get(name.removeprefix("default "))
    if name.startswith("default "):
        game = dataclasses.replace(game, encoding=None)
    return game, encoding_of(game, game.ladder_players)


def digest(game, encoding):
    state, found = game.start(encoding.players, None, b"pinned"), hashlib.sha256()
    found.update(" ".join(encoding.actions).encode())
    while not state.is_over:
        view = state.view(state.seat)
        found.update(encoding.observe(view).astype("<f4").tobytes() + encoding.mask(view).tobytes())
        state.apply(view.legal_actions[len(state.history) * 7 % 11 % len(view.legal_actions)])
    return found.hexdigest()[:12]


@pytest.mark.parametrize("name", RELEASED)
def test_an_encoding_stays_as_it_was_released(kuhn, name):
    game, encoding = table_of(name)
    assert (encoding.size, len(encoding.actions), digest(game, encoding)) == RELEASED[name]


@pytest.mark.parametrize("name", RELEASED)
def test_every_legal_action_has_a_number_and_positions_look_different(kuhn, name):
    game, encoding = table_of(name)
    seen = []
    for view, action in records.decisions(random_record(game.name, game.ladder_players)):
        assert sorted(encoding.choices(view).values()) == sorted(view.legal_actions)
        values = [0.0] * len(encoding.actions)
        values[encoding.number_of(view, action)] = 1
        assert encoding.best(view, values) == action
        seen.append((view.seat, encoding.observe(view).tobytes()))
    assert len(set(seen)) == len(seen) > 10


def test_the_default_shows_a_seat_its_own_card_and_not_its_rivals(kuhn):
    def seen(*cards):
        return encoding_of(kuhn, 2).observe(kuhn.start(2, {}, Stacked(*cards)).view(0)).tolist()

    assert seen("king", "jack") == seen("king", "queen") != seen("queen", "jack")


def test_actions_that_random_play_never_met_take_the_spare_numbers(kuhn):
    view = kuhn.start(2, {}, b"").view(0)
    view.legal_actions = ["swap", "bet", "peek"]
    assert encoding_of(kuhn, 2).choices(view) == {0: "bet", 4: "peek", 5: "swap"}


def test_a_pile_is_numbered_from_the_seat_that_fetches():
    state = play(games.get("menorah").start(3, {}, Stacked("red2")), "flip", "discard")
    encoding = encoding_of("menorah", 3)
    assert encoding.actions[encoding.number_of(state.view(1), "fetch 0 coins")] == "fetch +2 coins"


def test_a_view_of_another_table_is_refused():
    with pytest.raises(ValueError, match="for 4 players, not 3"):
        encoding_of("no-thanks", 4).observe(games.get("no-thanks").start(3, {}, b"").view(0))
    with pytest.raises(ValueError, match="72 numbers, not 128"):
        encoding_of("reversi", 2).observe(games.get("reversi").start(2, {"size": 6}, b"").view(0))


class Growing(DefaultEncoding):
    def features(self, view):
        return [0] * len(view.history)


class NeverFolds(DefaultEncoding):
    def list_actions(self):
        return ["bet"]


class NotANumber(DefaultEncoding):
    def features(self, view):
        return [float("nan")]


@pytest.mark.parametrize(
    ("kind", "message"),
    [(Growing, "1 numbers, not 0"), (NeverFolds, "none of"), (NotANumber, "not a number")],
)
def test_the_kit_catches_a_broken_encoding(kuhn, kind, message):
    with pytest.raises(ConformanceError, match=message):
        check_game(dataclasses.replace(kuhn, encoding=f"{__name__}:{kind.__name__}"), seeds=0)


def test_the_documented_encoding_conforms(kuhn, tmp_path, monkeypatch):
    page = (CHECKOUT / "docs" / "game-reference.md").read_text(encoding="utf-8")
    (code,) = (each for each in re.findall("```python\n(.*?)```", page, re.S) if "Encoding" in each)
    (tmp_path / "documented_encoding.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    game = dataclasses.replace(kuhn, encoding="documented_encoding:KuhnEncoding")
    check_game(game, seeds=0)
    view = game.start(2, {}, Stacked("king")).view(0)
    assert encoding_of(game, 2).observe(view).tolist() == [0, 0, 1, 0, 0]


def test_a_bot_can_use_each_games_encoding_in_every_mode(any_referee):
    source = f"""
from games.encoding import encoding_of
for name in {list(games.registry.built_in())}:
    encoding_of(name, 3 if name == "no-thanks" else 2).size
def act(view):
    encoding = encoding_of("reversi", 2)
    return encoding.best(view, encoding.observe(view))
"""
    spec = check_spec("reversi", 2, {}, Limits(), Submission({"bot.py": source.encode()}, "bot.py"))
    assert verdict(any_referee.play(spec)).message.startswith("It played 2 trial games")


def test_a_plug_ins_default_is_the_same_in_the_sandbox(kuhn, tmp_path):
    (info := tmp_path / "kuhn-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: kuhn\nVersion: 1")
    (info / "entry_points.txt").write_text("[botarena.games]\nkuhn-poker = kuhn_poker:GAME")
    view = "games.get('kuhn-poker').start(2, None, b'').view(0)"
    (tmp_path / "bot.py").write_text(f"""
import games
from games.encoding import encoding_of
ENCODING = encoding_of("kuhn-poker", 2)
assert ENCODING.observe({view}).tolist() == {encoding_of(kuhn, 2).observe(eval(view)).tolist()}
def act(view): return ENCODING.best(view, ENCODING.observe(view))
""")
    done = subprocess.run(
        [sys.executable, "-m", "arena", "check", "kuhn-poker", tmp_path / "bot.py"],
        env=os.environ | {"PYTHONPATH": f"{tmp_path}:{EXAMPLE}"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
