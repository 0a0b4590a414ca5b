"""An assessment's result, from the games of its match."""

import math

import numpy as np

from arena.ratings.elo import Z_95
from arena.ratings.rated_match import RatedMatch
from bots.repeats import Repeats

_FEW_DEALS = 30


def mark(match: RatedMatch) -> tuple[float, float, float]:
    """The percentage of opponents that position 0 finished ahead of, and its 95% interval.

    A tie counts half, a game in which it faulted counts nothing, and repeats are left out.
    """
    counted = match.only(match.note_in(Repeats()))
    shares = counted.half_points[:, 0, 1:].mean(axis=1) / 2
    shares[counted.faulted[:, 0]] = 0
    _, numbers = np.unique(counted.deals, return_inverse=True)
    by_deal = np.bincount(numbers, shares) / np.bincount(numbers)
    mean, deals = float(by_deal.mean()), len(by_deal)
    variance = float(by_deal.var(ddof=1)) if deals > 1 else 0
    # Wilson's interval, for as many coin tosses as would vary this much. It stays inside 0 to 100,
    # and has a width even for a bot that never lost.
    tosses = deals * mean * (1 - mean) / variance if variance > 1e-12 else deals
    # Few deals cannot show how they vary, and their mean moves in large steps.
    slack = 0.5 / deals if deals < _FEW_DEALS else 0
    tosses = min(tosses, deals) if slack else tosses
    low, high = _wilson(max(mean - slack, 0), tosses)[0], _wilson(min(mean + slack, 1), tosses)[1]
    return round(100 * mean, 2), abs(round(100 * low, 2)), round(100 * high, 2)


def _wilson(mean: float, tosses: float) -> tuple[float, float]:
    pull = Z_95**2 / tosses
    centre = (mean + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    return centre - margin, centre + margin
