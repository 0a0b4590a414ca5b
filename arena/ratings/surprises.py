"""Pairs whose results against each other are far from what their ratings predict."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from arena.ratings.network import Network
from arena.ratings.strengths import around_mean
from arena.ratings.tally import Tally

# The chance that luck alone lists any pair at all, however many pairs there are.
_FALSE_ALARMS = 0.05
# With enough games every difference of style is significant, so a miss must also be large.
_SMALLEST_MISS = 0.1
_FEWEST_GAMES = 20


@dataclass(frozen=True)
class Outlier:
    player: int
    """The one that did better than predicted."""
    opponent: int
    games: int
    share: float
    expected: float
    standard_errors: float


def outlying_pairs(tally: Tally) -> list[Outlier]:
    """Most striking first."""
    if not tally.players:
        return []
    network = Network(tally)
    chances, shares = network.chances(around_mean(network)), network.points / network.games
    # Half a point is added to the noise, because counts near zero are far from normal.
    noise = np.sqrt(network.games * chances * (1 - chances)) + 0.5
    misses = network.games * np.abs(shares - chances) / noise
    threshold = -NormalDist().inv_cdf(_FALSE_ALARMS / 2 / max(len(misses), 1))
    telling = (np.abs(shares - chances) >= _SMALLEST_MISS) & (network.games >= _FEWEST_GAMES)
    outliers = []
    for edge in np.flatnonzero(telling & (misses > threshold)):
        pair = network.players[network.first[edge]], network.players[network.second[edge]]
        share, expected = float(shares[edge]), float(chances[edge])
        if share < expected:
            pair, share, expected = pair[::-1], 1 - share, 1 - expected
        games, miss = int(network.games[edge]), float(misses[edge])
        outliers.append(Outlier(*pair, games, share, expected, miss))
    return sorted(outliers, key=lambda outlier: -outlier.standard_errors)
