import dataclasses
import re

import pytest

import games
from arena.competitions.models import Competition
from arena.ladders.open import open_ladder
from arena.matches.models import Match
from tests.arena.web.helpers import ladder_match

INSTALLED = [
    ("no-thanks", {"removed": [3, 35], "play_to": 0}, [("removed", "3,35"), ("play_to", "0")]),
    ("no-thanks", {"chips": 5, "removed": [], "play_to": None}, [("chips", "5")]),
    ("menorah", {"series": False}, [("series", "false")]),
    ("menorah", {"series": True, "scoring": "basic"}, [("series", "true"), ("scoring", "basic")]),
]
GONE = [
    ("no-thanks", {"dropped": True}, [("dropped", "true")]),
    (
        "uninstalled",
        {"a": [3, 35], "b": False, "c": 0, "d": None, "e": [], "f": "Long"},
        [("a", "3,35"), ("b", "false"), ("c", "0"), ("f", "Long")],
    ),
]


@pytest.mark.parametrize(("game", "options", "shown"), INSTALLED + GONE)
def test_a_match_and_a_competition_show_options_as_typed(client, bot, cup, game, options, shown):
    match = ladder_match(bot)
    Match.objects.filter(pk=match.pk).update(game=game, options=options)
    Competition.objects.filter(pk=cup.pk).update(game=game, options=options)
    of_match = re.findall(r"· (\w+): (\S*)", client.get(f"/matches/{match.pk}/").text)
    of_cup = re.findall(r"<code>(\w+)=(.*?)</code>", client.get("/competitions/cup/").text)
    assert sorted(of_match) == sorted(of_cup) == sorted(shown)


@pytest.mark.parametrize(("game", "options", "shown"), INSTALLED)
def test_the_rules_show_the_ladders_options_as_typed(client, db, monkeypatch, game, options, shown):
    open_ladder(game)
    changed = dataclasses.replace(games.get(game), ladder_options=options)
    monkeypatch.setattr(games, "available", lambda: {game: changed})
    listed = "".join(f", {name}: {text}" for name, text in shown)
    assert f" seats{listed}</a>" in client.get(f"/games/{game}/").text
