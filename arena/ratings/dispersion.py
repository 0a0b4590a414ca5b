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
    matches = (totals[Total.MATCHES] - 1) * telling

    pair_spread = totals[Total.PAIR_SPREAD]
    seats = np.maximum(totals[Total.SEATS] / duels, 2)
    in_theory = (seats + 1) / 3
    crowding = in_theory * _ratio(totals[Total.JOINT_SPREAD], pair_spread * in_theory, deals)
    measured = information * totals[Total.MEASURED_DUELS] / duels
    dealing = _ratio(pair_spread / (4 * SPREAD_UNITS), measured, deals)

    # How far a match's points move, squared, when the ratings are off by one logit.
    sway = network.games_squared * coin**2
    # The fit has absorbed part of each match's luck, most of all when matches are few.
    looseness = crowding * dealing / information * (1 - 1 / network.size)
    absorbed = network.degrees(sway * (looseness[network.first] + looseness[network.second]))
    misses, expected = _squared_misses(network, chances), dealing * information - absorbed
    # Tables matter more to a player whose matches were long, even if it has had only one.
    length = network.degrees(sway) / information
    usual_length = np.average(length, weights=matches + _TINY) + _TINY
    from_field = 1 + max(_field(misses, expected, matches) - 1, 0) * length / usual_length
    tables = from_field * _ratio(misses, expected * from_field, matches)
    # A table that suits a bot lifts it against all its opponents at once, hence seats / 2.
    factors: Floats = dealing * (
        crowding * np.minimum(tables, 1) + seats / 2 * (tables - 1).clip(0)
    )
    return factors


def _squared_misses(network: Network, chances: Floats) -> Floats:
    """By player, (points - expected points)² added up over its matches and opponents."""

    def cross_terms(games_by_points: Floats, chance: Floats) -> Floats:
        return chance * (chance * network.games_squared - 2 * games_by_points)

    squares: Floats = network.totals[Total.SQUARES] / 4
    return squares + network.gather(
        cross_terms(network.games_by_points, chances),
        cross_terms(network.games_squared - network.games_by_points, 1 - chances),
    )


def _ratio(observed: Floats, expected: Floats, evidence: Floats) -> Floats:
    """Each player's observed / expected, drawn towards the field's."""
    weighted, weights = _weighted(observed, expected, evidence)
    field = _field(observed, expected, evidence)
    return (weighted + _TO_DOUBT_FIELD * field) / (weights + _TO_DOUBT_FIELD)


def _field(observed: Floats, expected: Floats, evidence: Floats) -> float:
    """The players' mean of observed / expected, drawn towards 1."""
    weighted, weights = _weighted(observed, expected, evidence)
    return float((weighted.sum() + _TO_DOUBT_THEORY) / (weights.sum() + _TO_DOUBT_THEORY))


def _weighted(observed: Floats, expected: Floats, evidence: Floats) -> tuple[Floats, Floats]:
    weights = np.where(expected > _TINY, evidence, 0)
    return weights * np.maximum(observed, 0) / np.maximum(expected, _TINY), weights
