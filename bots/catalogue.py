"""A game and its house bots as plain data, the same from `arena games --json` and the API."""

from typing import Any

from bots import house
from games import Game


def describe(game: Game) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": game.title,
        "designer": game.designer,
        "summary": game.summary,
        "rules": game.rules,
        "players": list(game.players),
        "lower_is_better": game.lower_is_better,
        "options": [
            {"name": o.name, "allowed": o.allowed, "default": o.default, "help": o.help}
            for o in game.options
        ],
        "house_bots": house.names(game),
    }
