"""A match's games as results between pairs of players."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from arena.ratings.elo import Integers
from bots.match import MatchResult
from bots.repeats import Fingerprint, Repeats, all_or_none


def split_wins(ranks: NDArray[np.integer]) -> NDArray[np.float64]:
    """Each player's share of each game's win, indexed like `ranks` by [game, position]."""
    winners = ranks == ranks.min(axis=1, keepdims=True)
    shares: NDArray[np.float64] = winners / winners.sum(axis=1, keepdims=True)
    return shares


@dataclass(frozen=True)
class Duels:
    """Arrays indexed by [deal, player, opponent]."""

    players: list[int]
    """Ascending, and each only once."""
    games: Integers
    half_points: Integers
    """Two for finishing ahead, one for a tie."""


@dataclass(frozen=True)
class RatedMatch:
    """What ratings need to know of one match. Arrays are indexed by [game, position]."""

    players: Sequence[int]
    """By position. A house bot that fills two seats appears twice."""
    ranks: Integers
    faulted: NDArray[np.bool_]
    deals: Integers
    """By game: games on the same deal have the same number."""
    fingerprints: Sequence[Fingerprint] | None = None
    """By game, with positions in their seatings. None if the games had shuffles."""

    def only(self, kept: Sequence[bool]) -> "RatedMatch":
        """With only those games."""
        at = np.flatnonzero(kept)
        return RatedMatch(self.players, self.ranks[at], self.faulted[at], self.deals[at])

    def note_in(self, repeats: Repeats) -> list[bool]:
        """By game, whether it counts after what these players have played before."""
        if self.fingerprints is None:
            return [True] * len(self.ranks)
        return repeats.note(
            each._replace(seating=tuple(int(self.players[position]) for position in each.seating))
            for each in self.fingerprints
        )

    @property
    def half_points(self) -> Integers:
        """By [game, position, opponent's position]."""
        ahead: Integers = np.sign(self.ranks[:, None, :] - self.ranks[:, :, None])
        return 1 + ahead

    @property
    def rated(self) -> Integers:
        """Likewise, 1 where the duel counts.

        A stand-in favours its neighbours unevenly, so a fault voids the duels among the others.
        """
        with_faulted = self.faulted[:, :, None] | self.faulted[:, None, :]
        return (with_faulted | ~with_faulted.any(axis=(1, 2), keepdims=True)).astype(np.int64)

    @cached_property
    def duels(self) -> Duels:
        rated = self.rated
        players = sorted(set(self.players))
        seats = np.equal.outer(players, self.players).astype(np.int64)
        rivals = 1 - np.eye(len(players), dtype=np.int64)
        order = np.argsort(self.deals, kind="stable")
        _, starts = np.unique(self.deals[order], return_index=True)

        def by_deal(by_game: Integers) -> Integers:
            summed: Integers = seats @ np.add.reduceat(by_game[order], starts) @ seats.T
            return summed * rivals

        return Duels(players, by_deal(rated), by_deal(self.half_points * rated))


def rated_result(players: Sequence[int], result: MatchResult) -> RatedMatch:
    """`players` numbers the match's players, in the order of its spec."""
    shape = (len(result.games), len(players))
    ranks, faulted = np.zeros(shape, np.int64), np.zeros(shape, bool)
    for number, played in enumerate(result.games):
        ranks[number, played.seating] = played.record.ranks
        for fault in played.record.faults or ():
            faulted[number, played.seating[fault.seat]] = True
    deals = np.arange(len(result.games)) // result.games[0].games_per_deal
    fingerprints = all_or_none(played.fingerprint for played in result.games)
    return RatedMatch(players, ranks, faulted, deals, fingerprints)
