"""A tally as flat arrays: players are nodes, and each pair that has met is an edge."""

import numpy as np

from arena.ratings.elo import Floats, logistic
from arena.ratings.tally import Pair, Tally


class Network:
    def __init__(self, tally: Tally) -> None:
        self.players = sorted(tally.players)
        self.size = len(self.players)
        sums = [tally.players[player] for player in self.players]
        self.totals: Floats = np.array([own.totals for own in sums], np.float64).T
        """Indexed by [Total, node]."""
        # Both players hold a pair's sums. An edge takes them from the first.
        rows = [
            own.pairs[np.searchsorted(own.pairs[:, Pair.OPPONENT], player) :]
            for player, own in zip(self.players, sums, strict=True)
        ]
        edges = np.concatenate(rows).T
        self.first = np.repeat(np.arange(self.size), [len(own) for own in rows])
        self.second = np.searchsorted(self.players, edges[Pair.OPPONENT])
        self.games: Floats = edges[Pair.GAMES].astype(np.float64)
        self.points: Floats = edges[Pair.HALF_POINTS] / 2
        self.games_by_points: Floats = edges[Pair.GAMES_BY_HALF_POINTS] / 2
        self.games_squared: Floats = edges[Pair.GAMES_SQUARED].astype(np.float64)

    def gaps(self, by_node: Floats) -> Floats:
        gaps: Floats = by_node[self.first] - by_node[self.second]
        return gaps

    def chances(self, strengths: Floats) -> Floats:
        """By edge, the first player's expected score."""
        return logistic(self.gaps(strengths))

    def gather(self, to_first: Floats, to_second: Floats) -> Floats:
        """Adds up values by edge into values by node."""
        total = np.bincount(self.first, to_first, self.size)
        return (total + np.bincount(self.second, to_second, self.size)).astype(np.float64)

    def degrees(self, weights: Floats) -> Floats:
        return self.gather(weights, weights)
