"""Classic Elo: each match moves the ratings by at most K."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from arena.ratings.elo import CENTRE, Estimate, expected_score
from arena.ratings.rated_match import RatedMatch


def changes(
    match: RatedMatch, ratings: Mapping[int, float], k_factor: float, pinned: Collection[int] = ()
) -> dict[int, float]:
    """K times how far each player's share of its duels lies above the share that was expected."""
    duels = match.duels
    games = duels.games.sum(axis=0).tolist()
    points = (duels.half_points.sum(axis=(0, 2)) / 2).tolist()
    elos = [ratings.get(player, CENTRE) for player in duels.players]
    moves = dict.fromkeys(duels.players, 0.0)
    for player, elo, scored, met in zip(duels.players, elos, points, games, strict=True):
        if player not in pinned and any(met):
            expected = sum(
                n * expected_score(elo - rival) for n, rival in zip(met, elos, strict=True)
            )
            moves[player] = k_factor * (scored - expected) / sum(met)
    return moves


def with_interval(elo: float, fitted: Estimate) -> Estimate:
    """A classic rating has no interval of its own. It gets the fitted one, stretched to hold it."""
    elo = round(elo, 2)
    return replace(fitted, elo=elo, low=min(fitted.low, elo), high=max(fitted.high, elo))
