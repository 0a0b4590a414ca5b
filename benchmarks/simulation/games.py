"""Games in which the chance of finishing ahead follows the Elo formula exactly.

A bot's showing is its strength plus Gumbel noise, and the larger of two such noises is again
Gumbel. So a deal can carry part of the luck from game to game without changing any bot's chances.
"""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np

from arena.ratings.elo import ELO_PER_LOGIT, Floats
from arena.ratings.rated_match import RatedMatch

Dealing = Literal["fresh", "favours a seat", "favours a bot"]
DEALINGS: tuple[Dealing, ...] = ("fresh", "favours a seat", "favours a bot")

_SHARE_OF_THE_DEAL = 0.7


def luck(rng: np.random.Generator, games: int, seats: int, dealing: Dealing) -> Floats:
    """By [game, position]. Unless deals are fresh, each is played once for every seat."""
    own = rng.gumbel(size=(games, seats))
    if dealing == "fresh":
        return own
    numbers = np.arange(games)[:, None]
    places = np.arange(seats) + (numbers if dealing == "favours a seat" else 0)
    dealt = rng.gumbel(size=(games, seats))[numbers // seats, places % seats]
    return np.maximum(dealt + math.log(_SHARE_OF_THE_DEAL), own + math.log(1 - _SHARE_OF_THE_DEAL))


def table(players: Sequence[int], elos: Floats, noise: Floats, dealing: Dealing) -> RatedMatch:
    """`elos` are the true ratings of all bots, and `players` are indexes into them."""
    games, seats = noise.shape
    showing = elos[list(players)] / ELO_PER_LOGIT + noise
    ranks = 1 + (-showing).argsort(axis=1).argsort(axis=1)
    deals = np.arange(games) // (1 if dealing == "fresh" else seats)
    return RatedMatch(players, ranks, np.zeros((games, seats), bool), deals)


def play(
    rng: np.random.Generator,
    players: Sequence[int],
    elos: Floats,
    games: int,
    dealing: Dealing = "fresh",
) -> RatedMatch:
    return table(players, elos, luck(rng, games, len(players), dealing), dealing)


def random_players(rng: np.random.Generator, bots: int, seats: int) -> list[int]:
    return [int(bot) for bot in rng.choice(bots, seats, replace=False)]
