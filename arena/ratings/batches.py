"""How a comparison is cut into batches: pairs of matches that differ only in one player."""

import hmac
import math
from collections.abc import Sequence
from typing import TypeVar

from arena.ratings.matchmaking import MATCH_SECONDS
from arena.ratings.sequential import Evidence
from bots import house
from bots.house import costs
from games import Game

_Opponent = TypeVar("_Opponent")
_MOST_GAMES = 480


def usual_opponents(game: Game) -> list[str]:
    """House bots that tell good bots apart, without those that cost most for what they add."""
    names = [name for name in house.names(game) if not costs.is_slow(game, name)]
    useful = [name for name in names if name not in ("random", "search")]
    return useful if len(useful) > 1 else names


def rotation(field: Sequence[_Opponent], seats: int) -> list[list[_Opponent]]:
    """The fewest tables of opponents at which the whole field plays equally often.

    A verdict is read only after whole rotations, so that it is about all the opponents.
    """
    rivals = seats - 1
    return [
        [field[(table * rivals + place) % len(field)] for place in range(rivals)]
        for table in range(len(field) // math.gcd(len(field), rivals))
    ]


def batch_length(seats: int, evidence: Evidence, table: int, seconds_so_far: float) -> int:
    """Games for each of the next two matches. They start short, since the bots may be slow."""
    if evidence.is_exhausted(table):
        return seats
    games_so_far = 2 * (evidence.games + evidence.repeats)
    affordable = MATCH_SECONDS * games_so_far / max(seconds_so_far, 0.001)
    games = int(min(affordable, 4 * games_so_far, _MOST_GAMES))
    return max(seats, games - games % seats)


def batch_seed(seed: bytes, batch: int) -> bytes:
    return hmac.digest(seed, f"comparison/{batch}".encode(), "sha256")
