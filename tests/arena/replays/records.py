"""Games with few moves, since a browser pays for each line of the move list."""

import random

import games
from games.records import record_of
from tests.games.support import play_out


def brisk_record(name, players, options=None, **fields):
    """Random, but that in The Menorah Game nobody fetches or haggles."""
    game, rng = games.get(name), random.Random(0)

    def choose(state):
        legal = state.legal_actions()
        brisk = [action for action in ("flip", "buy", "discard") if action in legal]
        return brisk[0] if brisk else rng.choice(legal)

    return record_of(game, play_out(game.start(players, options, b""), choose), **fields)
