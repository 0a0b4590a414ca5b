"""How long games can take under their limits. Match sizes, queues and waiting pages go by it."""

import json
import math
import random
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import games
from arena import installed_games
from bots.match import Limits

# A clock is long if one bot may think for longer than this in one game.
_SHORT_SECONDS = 5
_PLAYOUTS = 3

# An unrated match ends after so long: once its seats are balanced, after any game, and in a game.
ENOUGH_SECONDS, PLENTY_SECONDS, LONGEST_SECONDS = 15, 60, 20 * 60


def long_clock(game: str, players: int, options: Mapping[str, Any], limits: Limits) -> float | None:
    """The seconds that a bot which uses all of its clock takes for a game. None if they are few."""
    if limits.time_ms <= 1000 * _SHORT_SECONDS:
        return None
    seconds = whole_clock(game, players, options, limits)
    return seconds if seconds and seconds > _SHORT_SECONDS else None


def whole_clock(
    game: str, players: int, options: Mapping[str, Any], limits: Limits
) -> float | None:
    """Likewise, however few. None if the game cannot be played here."""
    if not (installed := installed_games.find(game)):
        return None
    try:
        decisions, rounds = _length(installed, players, json.dumps(options))
    except games.SetupError:
        return None
    return min(rounds * limits.time_ms, decisions * (limits.move_ms or math.inf)) / 1000


@lru_cache(maxsize=256)
def _length(game: games.Game, players: int, options: str) -> tuple[int, int]:
    """Decisions for each seat, and rounds, in the longest of a few random games."""
    rng, lengths = random.Random(0), []
    for _ in range(_PLAYOUTS):
        state, decisions = game.start(players, json.loads(options), rng.randbytes(32)), 0
        while not state.is_over:
            legal = state.legal_actions()
            decisions += len(legal) > 1
            state.step(rng.choice(legal))
        lengths.append((max(1, math.ceil(decisions / players)), state.round + 1))
    return max(lengths)


def roughly(seconds: float) -> str:
    if seconds < 55:
        return f"{5 * math.ceil(max(seconds, 1) / 5)} s"
    if seconds < 90 * 60:
        return f"{seconds / 60:.0f} min"
    if seconds < 48 * 3600:
        return f"{seconds / 3600:.1f} h"
    return f"{seconds / 86_400:.0f} days"
