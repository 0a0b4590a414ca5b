"""How much more a player's results vary than if every duel were a coin toss of its own.

Three things make a difference, and each is measured: a good game beats several opponents at once;
games on one deal resemble each other; and a bot does better at some tables than its rating says.
"""

import numpy as np

from arena.ratings.elo import Floats
from arena.ratings.network import Network
from arena.ratings.tally import SPREAD_UNITS, Total

# How many observations it takes for a measurement to count as much as what was assumed.
_TO_DOUBT_THEORY = 10
_TO_DOUBT_FIELD = 50
_TINY = 1e-12


def dispersions(network: Network, chances: Floats) -> Floats:
    """By player, the factor on the variance that independent duels would give."""
    totals, coin = network.totals, chances * (1 - chances)
    duels = np.maximum(network.degrees(network.games), 1)
    information = network.degrees(network.games * coin) + _TINY
    # Lopsided results hardly vary, and so say little about how results vary.
    telling = 4 * information / duels
    deals = totals[Total.SPARE_DEALS] * telling

    pair_spread = totals[Total.PAIR_SPREAD]
    in_theory = np.maximum(totals[Total.CROWDING] / duels / 3, 1)
    crowding = in_theory * _ratio(totals[Total.JOINT_SPREAD], pair_spread * in_theory, deals)
    measured = information * totals[Total.MEASURED_DUELS] / duels
    dealing = _ratio(pair_spread / (4 * SPREAD_UNITS), measured, deals)

    # The fit has absorbed part of each match's luck, most of all when matches are few.
    looseness = crowding * dealing / information * (1 - 1 / network.size)
    either = looseness[network.first] + looseness[network.second]
    expected = dealing * information - network.degrees(network.games_squared * coin**2 * either)
    matches = (totals[Total.MATCHES] - 1) * telling
    tables = _ratio(_squared_misses(network, chances), expected, matches)
    return crowding * dealing * tables


def _squared_misses(network: Network, chances: Floats) -> Floats:
    """By player, (points - expected points)² added up over its matches and opponents."""

    def cross_terms(games_by_points: Floats, chance: Floats) -> Floats:
        return chance * (chance * network.games_squared - 2 * games_by_points)

    return network.totals[Total.SQUARES] / 4 + network.gather(
        cross_terms(network.games_by_points, chances),
        cross_terms(network.games_squared - network.games_by_points, 1 - chances),
    )


def _ratio(observed: Floats, expected: Floats, evidence: Floats) -> Floats:
    """Each player's observed / expected, drawn towards the field's, which is drawn towards 1."""
    evidence = np.where(expected > _TINY, evidence, 0)
    weighted = evidence * np.maximum(observed, 0) / np.maximum(expected, _TINY)
    field = (weighted.sum() + _TO_DOUBT_THEORY) / (evidence.sum() + _TO_DOUBT_THEORY)
    ratios: Floats = (weighted + _TO_DOUBT_FIELD * field) / (evidence + _TO_DOUBT_FIELD)
    return ratios
