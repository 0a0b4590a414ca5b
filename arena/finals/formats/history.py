"""What the formats are given: the plan, and what has been drawn and played so far."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

import msgspec
import numpy as np
from numpy.typing import NDArray

from arena.finals.formats.totals import Totals
from arena.ratings.rated_match import RatedMatch
from bots.repeats import Fingerprint

FILLER = 0


class Plan(msgspec.Struct, frozen=True, kw_only=True):
    """All that the formats need to know, with every default filled in."""

    format: str
    players: int
    games: int
    """In each match."""
    budget: int
    """Most matches for each finalist. In a Swiss this is the number of rounds."""
    prize_places: int
    lower_is_better: bool
    entrants: tuple[int, ...]
    """For each finalist in order of seeding, a number for the person or team behind it."""
    counts_repeats: bool = True
    """Whether a game that is played again counts again, as in release 1.1 and before."""

    @property
    def finalists(self) -> range:
        return range(1, len(self.entrants) + 1)

    def entrant(self, finalist: int) -> int:
        return self.entrants[finalist - 1]

    def most_of_one_entrant(self, finalists: Iterable[int]) -> int:
        return max(Counter(map(self.entrant, finalists)).values(), default=0)


@dataclass(frozen=True)
class Draw:
    """Who is to meet at a table. A bye has no fillers, and is not played."""

    seats: tuple[int, ...]
    is_bye: bool = False


@dataclass(frozen=True)
class Games:
    """A finished match. Arrays are indexed by [game, position]."""

    scores: NDArray[np.float64]
    ranks: NDArray[np.int64]
    faulted: NDArray[np.bool_]
    games_per_deal: int
    fingerprints: Sequence[Fingerprint] | None = None

    def for_rating(self, players: Sequence[int]) -> RatedMatch:
        deals = np.arange(len(self.ranks)) // self.games_per_deal
        return RatedMatch(players, self.ranks, self.faulted, deals, self.fingerprints)

    @cached_property
    def shares(self) -> list[Fraction]:
        """By position, the share of its duels that it won, a tie counting half."""
        match = self.for_rating(range(self.ranks.shape[1]))
        rated = match.rated * (1 - np.eye(len(match.players), dtype=np.int64))
        won, played = (match.half_points * rated).sum(axis=(0, 2)), rated.sum(axis=(0, 2))
        return list(map(Fraction, won.tolist(), (2 * played).tolist()))

    def merit(self, position: int, lower_is_better: bool) -> tuple[Fraction, int, float]:
        """Sorts the best first: by share of duels, then mean rank, then mean score."""
        ranks, score = self._totals[position]
        return -self.shares[position], ranks, score if lower_is_better else -score

    @cached_property
    def _totals(self) -> list[tuple[int, float]]:
        scores = [round(score, 6) for score in self.scores.sum(axis=0).tolist()]
        return list(zip(self.ranks.sum(axis=0).tolist(), scores, strict=True))


@dataclass(frozen=True)
class Fixture:
    draw: Draw
    seated: tuple[int, ...] = ()
    """As drawn, but with the filler for any finalist who had left by the time it was played."""
    games: Games | None = None

    @property
    def is_over(self) -> bool:
        return self.draw.is_bye or self.games is not None

    @property
    def absent(self) -> set[int]:
        """Those for whom the filler sat in."""
        return set() if self.games is None else {*self.draw.seats} - {*self.seated, FILLER}


@dataclass
class Memo:
    """Sums over a history's first fixtures, from which a longer history can go on."""

    fixtures: Sequence[Fixture] = ()
    made_for: tuple[Plan, frozenset[int]] | None = None
    """The plan, and who was disqualified."""
    totals: Totals | None = None


@dataclass(frozen=True)
class History:
    rounds: Sequence[Sequence[Fixture]] = ()
    withdrawn: Collection[int] = field(default_factory=frozenset)
    """Their games still count for the others, or leaving would be a way to undo a result."""
    disqualified: Collection[int] = field(default_factory=frozenset)
    """Every match that they sat in is void, for the whole table."""
    memo: Memo = field(default_factory=Memo, compare=False)

    @property
    def is_played(self) -> bool:
        """Whether every table that has been drawn has its result."""
        last = self.rounds[-1] if self.rounds else ()
        return all(fixture.is_over for fixture in last)

    def is_out(self, finalist: int) -> bool:
        return finalist in self.withdrawn or finalist in self.disqualified

    def counts(self, fixture: Fixture) -> bool:
        return not any(finalist in self.disqualified for finalist in fixture.seated)

    @property
    def fixtures(self) -> list[Fixture]:
        return [fixture for fixtures in self.rounds for fixture in fixtures]

    def counted(
        self, among: Iterable[Fixture] | None = None
    ) -> Iterator[tuple[tuple[int, ...], Games]]:
        for fixture in self.fixtures if among is None else among:
            if fixture.games is not None and self.counts(fixture):
                yield fixture.seated, fixture.games

    def up_to(self, round_number: int) -> "History":
        return replace(self, rounds=self.rounds[:round_number])
