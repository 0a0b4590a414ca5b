"""House bots in the real sandbox. Every match is seeded, so no result here varies."""

import pytest

import games
from benchmarks.house_bots import measure
from bots import house
from bots.house.menorah import guide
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
