"""House bots in the real sandbox. Every match is seeded, so no result here varies."""

import pytest

import games
from benchmarks.house_bots import measure
from bots import house
from bots.match import MatchSpec, Player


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
    for first in range(0, 5, seats):
        table = names[first : first + seats]
        players = [Player(f"{n}#{i}", house.submission(game, n)) for i, n in enumerate(table)]
        result = referee.play(MatchSpec(name, options, players, 3, b"unusual"))
        assert [report.failure for report in result.players] == [None] * seats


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
