"""Which house bots cost many times what the rest of a table does. They have no check to say so."""

from bots import house
from games import Game

SLOW_CPU_PER_GAME = 0.25
"""The seconds to count for such a bot, until it has been measured."""


def is_slow(game: Game, name: str) -> bool:
    """Such a bot is nobody's opponent by default, and a ladder rations its games."""
    return house.is_master(game, name)
