"""Versions in the order of their ratings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from arena.matches.models import Pool
from arena.ratings.elo import are_tied
from arena.standings.models import Rating
from arena.submissions.models import Version


@dataclass
class Row:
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
) -> list[Row]:
    """Best first. Provisional ratings come after all the established ones.

    `ratings`, from `update.preview`, take the place of the stored ones.
    """
    if ratings is None:
        ratings = {rating.version_id: rating for rating in pool.ratings.all()}
    table = [row_of(version, ratings.get(version.pk)) for version in versions]
    table.sort(key=lambda row: (row.elo is None, row.provisional, -(row.elo or 0), row.version.pk))
    for rank, row in enumerate(table, start=1):
        row.rank = rank
    for upper, lower in pairwise(row for row in table if row.elo is not None):
        one, other = ratings[upper.version.pk].estimate, ratings[lower.version.pk].estimate
        # Where the provisional rows begin, neighbours in the list are not neighbours in Elo.
        if one and other and upper.provisional == lower.provisional:
            upper.tied_with_next = are_tied(one, other)
    return table


def row_of(version: Version, rating: Rating | None) -> Row:
    if rating is None:
        return Row(version)
    return Row(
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
