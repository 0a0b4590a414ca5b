"""Versions in the order of their ratings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from arena.matches.models import Pool
from arena.ratings.elo import ESTABLISHED_GAMES, are_tied
from arena.standings.models import Rating
from arena.submissions.models import Version


@dataclass
class RatingRow:
    """The figures are None until the version's first match has been rated."""

    version: Version
    rank: int = 0
    elo: float | None = None
    low: float | None = None
    high: float | None = None
    games: int = 0
    provisional: bool = True
    tied_with_next: bool = False
    benched: bool = False
    win_rate: float | None = None
    mean_score: float | None = None


def rows(
    pool: Pool,
    versions: Iterable[Version],
    ratings: Mapping[int, Rating] | None = None,
) -> list[RatingRow]:
    """Best first. `ratings`, from a preview, take the place of the stored ones."""
    if ratings is None:
        ratings = {rating.version_id: rating for rating in pool.ratings.all()}
    board = [row_of(version, ratings.get(version.pk)) for version in versions]
    board.sort(key=lambda row: order_of(row.version.pk, row.elo, row.games))
    for rank, row in enumerate(board, start=1):
        row.rank = rank
    for upper, lower in pairwise(row for row in board if row.elo is not None):
        one, other = ratings[upper.version.pk].estimate, ratings[lower.version.pk].estimate
        # Where the provisional rows begin, neighbours in the list are not neighbours in Elo.
        if one and other and upper.provisional == lower.provisional:
            upper.tied_with_next = are_tied(one, other)
    return board


def order_of(version_id: int, elo: float | None, games: int) -> tuple[bool, bool, float, int]:
    """The key to sort by. Provisional ratings come after all the established ones."""
    return elo is None, games < ESTABLISHED_GAMES, -(elo or 0), version_id


def row_of(version: Version, rating: Rating | None) -> RatingRow:
    if rating is None:
        return RatingRow(version)
    return RatingRow(
        version,
        elo=rating.elo,
        low=rating.low,
        high=rating.high,
        games=rating.games,
        provisional=rating.provisional,
        benched=rating.benched,
        win_rate=rating.win_rate,
        mean_score=rating.mean_score,
    )
