from pathlib import Path
from types import SimpleNamespace

import pytest

import games
from arena.cli import comparing, local
from arena.cli.rated_play import play_rated
from arena.ratings import batches
from bots.match import MatchSpec
from bots.referee import Referee

QUICK = ["--against", "house:starter", "--players", 3, "--seed", 1, "--jobs", 2]


def test_a_clearly_better_bot_is_found_out(arena):
    ended = arena("compare", "no-thanks", "house:guide", "house:random", *QUICK, "--json")
    assert (ended.status, ended.json["verdict"]) == (0, "better")
    assert 0 < ended.json["low"] < ended.json["elo"] < ended.json["high"]


def test_the_same_bot_meets_the_same_games_and_so_is_exactly_equal(arena):
    ended = arena("compare", "no-thanks", "house:guide", "house:guide", *QUICK, "--margin", 100)
    assert "equally strong" in ended.out and "+0 Elo" in ended.out


def test_a_crashing_bot_is_worse_and_its_author_is_told_why(arena):
    Path("new.py").write_text("def act(view):\n    return 1 / 0\n")
    ended = arena("compare", "no-thanks", "new.py", "house:guide", *QUICK, "--require-better")
    assert ended.status == 1 and "new.py is worse than house:guide" in ended.out
    assert "new.py faulted" in ended.err and "ZeroDivisionError" in ended.err


def test_the_budget_ends_it_even_in_the_middle_of_a_match(arena):
    Path("slow.py").write_text("def act(view):\n    while True:\n        pass\n")
    flags = ["--seconds", 1, "--time-ms", 3_600_000, "--json"]
    result = arena("compare", "no-thanks", "slow.py", "house:guide", *QUICK, *flags).json
    assert (result["verdict"], result["games"]) == ("undecided", 0)


def test_batches_grow_even_where_bots_are_slow_to_start(monkeypatch):
    game = games.get("goofspiel")
    new, old, rival = local.load_players(game, ["house:random"] * 3)
    template = MatchSpec(game.name, game.setup(2), [new, old], 0, bytes(32))
    comparison = comparing.LocalComparison(template, [rival], 2, 25)
    # Unconfined, starting an interpreter takes longer than this on any machine.
    for module in (comparing, batches):
        monkeypatch.setattr(module, "MATCH_SECONDS", 0.05)
    with Referee(sandboxed=False) as referee:
        worker = SimpleNamespace(referee=referee, should_stop=None)
        first = comparison._specs(0, [[rival]])
        comparison._read(*(play_rated(worker, spec) for spec in first), 0)
    assert comparison._specs(1, [[rival]])[0].games > first[0].games


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--margin", "nan"], "1 to 400"),
        (["--seconds", 0], "above 0"),
        (["--players", 9], "3 to 7"),
        (["--against", "missing.py"], "missing.py"),
    ],
)
def test_bad_usage_is_named(arena, flags, complaint):
    ended = arena("compare", "no-thanks", "house:guide", "house:random", *flags)
    assert ended.status == 2 and complaint in ended.err
