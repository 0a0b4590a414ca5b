"""An assessment's result, from the games of its matches, and whether more of them are worth it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from arena.ratings.rated_match import RatedMatch
from bots.repeats import Repeats

_FEW_DEALS = 30
_ERROR_RATE = 0.05


@dataclass(frozen=True)
class Measurement:
    result: float
    """The percentage of opponents that position 0 finished ahead of."""
    low: float
    high: float
    games: int
    """Repeats included."""
    faults: int
    repeats: int
    is_exhausted: bool
    """More games would only repeat these."""


def is_close(low: float, high: float, pass_mark: float) -> bool:
    return low < pass_mark < high


def measure(matches: Sequence[RatedMatch], looks: int = 1) -> Measurement:
    """Of matches at one table, on different deals, with a 95% interval.

    A tie counts half, a game in which the bot faulted counts nothing, and repeats are left out.
    `looks` is the most times that the result will be read as matches come in. They share the 5%,
    so the interval holds wherever play stops.
    """
    played, repeats = _joined(matches), Repeats()
    counted = played.only(played.note_in(repeats))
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
    z = NormalDist().inv_cdf(1 - _ERROR_RATE / looks / 2)
    low, _ = _wilson(max(mean - slack, 0), tosses, z)
    _, high = _wilson(min(mean + slack, 1), tosses, z)
    return Measurement(
        result=round(100 * mean, 2),
        low=abs(round(100 * low, 2)),
        high=round(100 * high, 2),
        games=len(played.ranks),
        faults=int(played.faulted[:, 0].sum()),
        repeats=repeats.count,
        is_exhausted=repeats.is_exhausted,
    )


def _joined(matches: Sequence[RatedMatch]) -> RatedMatch:
    has_chance = any(each.fingerprints is None for each in matches)
    return RatedMatch(
        matches[0].players,
        np.concatenate([each.ranks for each in matches]),
        np.concatenate([each.faulted for each in matches]),
        np.concatenate([each.deals * len(matches) + at for at, each in enumerate(matches)]),
        None if has_chance else [game for each in matches for game in each.fingerprints or ()],
    )


def _wilson(mean: float, tosses: float, z: float) -> tuple[float, float]:
    pull = z**2 / tosses
    centre = (mean + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    return centre - margin, centre + margin
