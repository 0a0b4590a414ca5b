"""House bots in the real sandbox. Every match is seeded, so no result here varies."""

import itertools
import random
from importlib import import_module
from types import SimpleNamespace

import pytest

import games
from benchmarks.house_bots import measure
from bots import house
from bots.house.goofspiel import search as goofspiel_search
from bots.house.menorah import guide
from bots.match import MatchSpec, Player, limits_for


@pytest.mark.parametrize(
    ("name", "seats", "options"),
    [
        ("no-thanks", 5, {"chips": 1}),
        ("no-thanks", 5, {"chips": 55, "removed": [3, 4, 5, 6, 7, 8, 9, 10, 35]}),
        ("no-thanks", 6, {"play_to": 100}),
        ("no-thanks", 7, {}),
        ("menorah", 2, {"series": True}),
        ("menorah", 3, {"series": True, "scoring": "basic"}),
        ("menorah", 4, {}),
    ],
)
def test_no_house_bot_faults_at_an_unusual_table(referee, name, seats, options):
    game = games.get(name)
    names = house.names(game) * 2
    for first in range(0, 6, seats):
        table = names[first : first + seats]
        players = [Player(f"{n}#{i}", house.submission(game, n)) for i, n in enumerate(table)]
        result = referee.play(MatchSpec(name, options, players, 3, b"unusual"))
        assert [report.failure for report in result.players] == [None] * seats


@pytest.mark.parametrize(
    ("name", "seats", "options"),
    [
        ("four-in-a-row", 2, {"rows": 12, "columns": 12, "line": 6, "wrap": True}),
        ("four-in-a-row", 2, {"rows": 4, "columns": 4, "line": 6, "wrap": True, "opening": 0}),
        ("four-in-a-row", 2, {"rows": 12, "columns": 4, "line": 3, "opening": 40}),
        ("reversi", 2, {"size": 12}),
        ("reversi", 2, {"size": 6, "opening": 0}),
        ("goofspiel", 4, {}),
        ("goofspiel", 3, {"cards": 3}),
    ],
)
def test_no_house_bot_faults_at_an_unusual_board_or_auction(referee, name, seats, options):
    game = games.get(name)
    for first in ("starter", "search"):
        table = [first] + ["guide"] * (seats - 1)
        players = [Player(f"{n}#{i}", house.submission(game, n)) for i, n in enumerate(table)]
        result = referee.play(MatchSpec(name, options, players, 2, b"unusual", limits_for(game)))
        assert [report.failure for report in result.players] == [None] * seats


@pytest.mark.parametrize(
    ("name", "options"),
    [("four-in-a-row", {"rows": 12, "columns": 12}), ("reversi", {"size": 12})],
)
def test_a_board_search_stops_within_its_share_of_the_time_left(monkeypatch, name, options):
    """On a clock that moves a millisecond whenever it is read."""
    search = import_module(f"bots.house.{name.replace('-', '_')}.search")
    view = games.get(name).start(2, options, b"").view(0)
    used = {}
    for view.time_left in (0, 0.02, 2, 3600):
        clock = itertools.count(step=0.001)
        monkeypatch.setattr(search, "time", SimpleNamespace(process_time=clock.__next__))
        assert search.act(view) in view.legal_actions
        used[view.time_left] = next(clock)
    assert used[0] <= used[0.02] < 0.005 < used[2] < 2 / 60
    assert used[3600] == pytest.approx(search.POSITIONS / 1000, abs=0.002)


def test_the_goofspiel_search_imagines_nothing_when_time_is_short():
    view = games.get("goofspiel").start(4, {}, b"").view(0)
    view.time_left, before = 0.002, random.getstate()
    assert (goofspiel_search.act(view), random.getstate()) == (str(view.prize), before)


@pytest.mark.parametrize(
    ("name", "bot", "rival", "count"),
    [
        (name, bot, rival, count)
        for name in ("four-in-a-row", "reversi", "goofspiel")
        for bot, rival, count in [
            ("search", "guide", 30),
            ("guide", "starter", 80),
            ("starter", "random", 200),
        ]
    ],
)
def test_each_bot_of_a_game_for_two_clearly_beats_the_one_below(referee, name, bot, rival, count):
    showing = measure(referee, games.get(name), bot, rival, 2, count)
    assert showing.wins - showing.margin > 0.5


@pytest.mark.parametrize(
    ("name", "bot", "rival"),
    [
        ("no-thanks", "expert", "step1"),
        ("no-thanks", "expert", "guide"),
        ("no-thanks", "search", "starter"),
        ("no-thanks", "guide", "starter"),
        ("no-thanks", "starter", "random"),
        ("menorah", "expert", "guide"),
        ("menorah", "search", "starter"),
        ("menorah", "guide", "starter"),
        ("menorah", "starter", "random"),
    ],
)
def test_a_better_bot_wins_well_over_its_share(referee, name, bot, rival):
    assert measure(referee, games.get(name), bot, rival, 3, 48).wins > 1.3 / 3


@pytest.mark.parametrize(("seats", "least", "most"), [(2, 0, 0.1), (3, 0.1, 1), (4, 1, 3)])
def test_the_menorah_guide_reshuffles_as_often_as_the_designer_says(seats, least, most):
    reshuffles = 0
    for seed in range(30):
        state = games.get("menorah").start(seats, {}, b"%d" % seed)
        while not state.is_over:
            legal = state.legal_actions()
            state.apply(guide.act(state.view(state.seat)) if legal[1:] else legal[0])
        reshuffles += len(state.shuffles) - 1
    assert least <= reshuffles / 30 <= most
