"""An assessment's result, from the games of its match."""

import math

import numpy as np

from arena.finals.formats.history import Games
from arena.ratings.elo import Z_95


def mark(games: Games) -> tuple[float, float, float]:
    """The percentage of opponents that position 0 finished ahead of, and its 95% interval.

    A tie counts half, and a game in which it faulted counts nothing.
    """
    shares = (1 + np.sign(games.ranks[:, 1:] - games.ranks[:, :1])).mean(axis=1) / 2
    shares[games.faulted[:, 0]] = 0
    by_deal = shares.reshape(-1, games.games_per_deal).mean(axis=1)
    mean, deals = float(by_deal.mean()), len(by_deal)
    variance = float(by_deal.var(ddof=1)) if deals > 1 else 0
    # Wilson's interval, for as many coin tosses as would vary this much. It stays inside 0 to 100,
    # and has a width even for a bot that never lost.
    tosses = deals * mean * (1 - mean) / variance if variance > 1e-12 else deals
    pull = Z_95**2 / tosses
    centre = (mean + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    return (
        round(100 * mean, 2),
        abs(round(100 * (centre - margin), 2)),
        round(100 * (centre + margin), 2),
    )
