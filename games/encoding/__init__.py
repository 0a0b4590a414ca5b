"""A game in numbers, for machine learning. Bots may import this too, so a model ships as it is."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from games import registry
from games.encoding.base import LIMIT, Encoding, board_planes, one_hot, seats_from
from games.encoding.default import DefaultEncoding
from games.game import Game

__all__ = [
    "LIMIT",
    "DefaultEncoding",
    "Encoding",
    "board_planes",
    "encoding_of",
    "one_hot",
    "seats_from",
]

_made: dict[tuple[Game, int, str], Encoding] = {}


def encoding_of(
    game: Game | str, players: int, options: Mapping[str, Any] | None = None
) -> Encoding:
    """The encoding for one table. It is made once, so a bot may ask for it at every move."""
    game = registry.get(game) if isinstance(game, str) else game
    options = game.setup(players, options)
    key = game, players, repr(options)
    if key not in _made:
        kind = resolve_name(game.encoding) if game.encoding else DefaultEncoding
        _made[key] = kind(game, players, options)
    return _made[key]
