import pytest

import games
from bots import house
from bots.match import Limits, MatchSpec, Player
from bots.referee.parts import NotSeparable, joined, parts
from bots.submission import read_upload

FORGETS = """import random
def act(view):
    print(view.game_number)
    return random.choice([*view.legal_actions] * 20 + ["nonsense"])
"""
REMEMBERS = """seen = []
def act(view):
    seen.append(view)
    print(len(seen))
    return view.legal_actions[len(seen) // 3 % len(view.legal_actions)]
"""


def match(name, code, rival="guide", **limits):
    game = games.get(name)
    rivals = [Player(each, house.submission(game, each)) for each in (rival, "random")]
    players = [Player("mine", read_upload("mine.py", code.encode())), *rivals]
    return MatchSpec(name, {}, players, 11, b"seed", Limits(**limits))


@pytest.mark.parametrize(
    ("game", "code", "rival"),
    [
        ("no-thanks", FORGETS, "expert"),
        ("menorah", FORGETS, "expert"),
        ("menorah", REMEMBERS, "guide"),
    ],
)
def test_parts_give_the_games_logs_and_faults_of_the_whole(referee, game, code, rival):
    spec, played = match(game, code, rival), {}
    pieces = parts(spec, 2, sandboxed=True)
    reports = [(part, referee.stream(spec, played.__setitem__, part=part)[0]) for part in pieces]
    whole, own = referee.play(spec), joined(spec, reports)
    assert len(pieces) > 1
    assert [played[number].record for number in range(11)] == [g.record for g in whole.games]
    expected = whole.players[0]
    assert (own.log, own.faults, own.failure) == (expected.log, expected.faults, expected.failure)


def test_a_bot_that_remembers_is_never_parted_from_its_memory():
    assert parts(match("no-thanks", REMEMBERS), 8, sandboxed=True) is None
    # Without the sandbox, its files would outlive each pass over the deals.
    assert parts(match("menorah", REMEMBERS), 8, sandboxed=False) is None


def test_a_part_gives_up_when_a_bot_has_to_be_stopped(referee):
    spec = match("no-thanks", "def act(view):\n    while True: pass", time_ms=20)
    with pytest.raises(NotSeparable):
        referee.stream(spec, lambda number, game: None, part=range(5, 11))
