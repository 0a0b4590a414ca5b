"""Running sums from which ratings and their intervals are fitted.

All are integers, so the order in which matches are added makes no difference, but for which of two
matches is credited with a game that both repeat.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from arena.ratings.elo import Integers
from arena.ratings.rated_match import RatedMatch
from bots.repeats import Repeats

# Variances are kept in units of this fraction of a squared half point.
SPREAD_UNITS = 1024


class Pair(IntEnum):
    """A player's sums against one opponent."""

    OPPONENT = 0
    GAMES = 1
    HALF_POINTS = 2
    # With Total.SQUARES, these two give each match's squared miss, whatever the ratings become.
    GAMES_BY_HALF_POINTS = 3
    GAMES_SQUARED = 4


class Total(IntEnum):
    """A player's sums against everyone. A duel is one game's result against one opponent."""

    GAMES = 0
    MATCHES = 1
    SQUARES = 2  # of half points, per match and opponent
    SEATS = 3  # at the table, added up over duels
    SPARE_DEALS = 4  # deals beyond each match's first: what the spreads were measured on
    MEASURED_DUELS = 5  # duels in matches of several deals
    JOINT_SPREAD = 6  # variance from deal to deal of the half points against all opponents
    PAIR_SPREAD = 7  # the same for each opponent alone, added up


@dataclass
class Sums:
    totals: Integers = field(default_factory=lambda: np.zeros(len(Total), np.int64))
    pairs: Integers = field(default_factory=lambda: np.zeros((0, len(Pair)), np.int64))
    """A row per opponent, in ascending order."""

    def add(self, totals: Integers, pairs: Integers) -> None:
        self.totals = self.totals + totals
        opponents = pairs[:, Pair.OPPONENT]
        merged = np.union1d(self.pairs[:, Pair.OPPONENT], opponents)
        rows = np.zeros((len(merged), len(Pair)), np.int64)
        rows[np.searchsorted(merged, self.pairs[:, Pair.OPPONENT])] = self.pairs
        rows[np.searchsorted(merged, opponents)] += pairs
        rows[:, Pair.OPPONENT] = merged
        self.pairs = rows

    def __neg__(self) -> "Sums":
        pairs = -self.pairs
        pairs[:, Pair.OPPONENT] = self.pairs[:, Pair.OPPONENT]
        return Sums(-self.totals, pairs)

    def to_bytes(self) -> bytes:
        return np.concatenate([self.totals, self.pairs.ravel()]).astype("<i8").tobytes()

    @classmethod
    def from_bytes(cls, data: bytes | memoryview) -> "Sums":
        numbers = np.frombuffer(data, "<i8")
        return cls(numbers[: len(Total)], numbers[len(Total) :].reshape(-1, len(Pair)))


@dataclass
class TableTally:
    """For players that have met in games without a shuffle."""

    repeats: Repeats = field(default_factory=Repeats)
    withheld: dict[int, Sums] = field(default_factory=dict)
    """By player, what the repeats would have added."""


def table_of(players: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(players))


@dataclass
class Tally:
    players: dict[int, Sums] = field(default_factory=dict)
    tables: dict[tuple[int, ...], TableTally] = field(default_factory=dict)

    def add(self, match: RatedMatch) -> RatedMatch | None:
        """Gives the part of the match that counts, if any does."""
        if match.fingerprints is None:
            _add(self.players, sums_of(match))
            return match
        table = self.tables.setdefault(table_of(match.players), TableTally())
        counts = match.note_in(table.repeats)
        counted = match.only(counts) if any(counts) else None
        sums = sums_of(counted) if counted else {}
        _add(self.players, sums)
        if table.repeats.is_varied:
            _add(self.players, table.withheld)
            table.withheld = {}
        elif not all(counts):
            _add(table.withheld, sums_of(match))
            _add(table.withheld, {player: -own for player, own in sums.items()})
        return counted


def _add(players: dict[int, Sums], more: Mapping[int, Sums]) -> None:
    for player, sums in more.items():
        players.setdefault(player, Sums()).add(sums.totals, sums.pairs)


def sums_of(match: RatedMatch) -> dict[int, Sums]:
    duels = match.duels
    totals, pairs = figures_of(duels.games, duels.half_points, *match.ranks.shape)
    pairs[..., Pair.OPPONENT] = duels.players
    return {
        player: Sums(totals[index], pairs[index, pairs[index, :, Pair.GAMES] > 0])
        for index, player in enumerate(duels.players)
    }


def figures_of(
    duels: Integers, points: Integers, length: int, seats: int
) -> tuple[Integers, Integers]:
    """By player its totals, and by player and opponent its pairs, with no opponent filled in.

    The arrays are those of `Duels`, and may have an axis before theirs, for several matches.
    """
    games, half_points = duels.sum(axis=-3), points.sum(axis=-3)
    pairs = np.stack([games, games, half_points, games * half_points, games**2], axis=-1)

    totals = np.zeros((*games.shape[:-1], len(Total)), np.int64)
    totals[..., Total.GAMES] = length
    totals[..., Total.MATCHES] = 1
    totals[..., Total.SQUARES] = (half_points**2).sum(axis=-1)
    totals[..., Total.SEATS] = games.sum(axis=-1) * seats
    if (deals := duels.shape[-3]) > 1:
        totals[..., Total.SPARE_DEALS] = deals - 1
        totals[..., Total.MEASURED_DUELS] = games.sum(axis=-1)
        luck = points - duels * (half_points / np.maximum(games, 1))[..., None, :, :]
        scale = SPREAD_UNITS * deals / (deals - 1)
        totals[..., Total.JOINT_SPREAD] = np.rint((luck.sum(axis=-1) ** 2).sum(axis=-2) * scale)
        totals[..., Total.PAIR_SPREAD] = np.rint((luck**2).sum(axis=(-3, -1)) * scale)
    return totals, pairs
