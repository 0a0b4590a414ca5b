"""When a run's result is looked at, and how its games are cut into matches.

Looks are few and fixed beforehand, so that they can share the 5% by which an interval may miss.
"""

import math

from arena.ratings.matchmaking import MATCH_SECONDS

_FIRST_LOOK = 24


def looks(most_games: int) -> list[int]:
    """After how many games each comes. They double."""
    doublings = (_FIRST_LOOK << step for step in range(most_games.bit_length()))
    return [*(games for games in doublings if games < most_games), most_games]


def next_look(played: int, most_games: int) -> int:
    return next(games for games in looks(most_games) if games > played)


def next_length(seats: int, played: int, seconds_a_game: float, most_games: int) -> int:
    """Up to the next look, but no longer than a ladder's match, so that others get their turns."""
    affordable = MATCH_SECONDS / max(seconds_a_game, 1e-6)
    needed = next_look(played, most_games) - played
    return seats * max(1, min(int(affordable / seats), math.ceil(needed / seats)))
