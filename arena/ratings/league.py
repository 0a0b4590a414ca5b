"""A ladder that ends: its matchmaker and fit, and a test of whether the order is settled.

Nothing here reads a clock or knows how many matches are played at once, so a seed repeats it all.
"""

import math
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Literal

from arena.ratings.elo import ESTABLISHED_GAMES, Z_95, Estimate
from arena.ratings.fit import fit
from arena.ratings.matchmaking import match_length, next_table
from arena.ratings.needs import MATCHES_TO_BENCH, Contender
from arena.ratings.rated_match import RatedMatch
from arena.ratings.sequential import DEFAULT_MARGIN, z_at_any_time
from arena.ratings.tally import Pair, Tally
from bots.seating import balanced_games

Ending = Literal["settled", "budget", "repeats", "benched"]
Gap = Literal["ahead", "equal", "open"]

# Matches that are drawn before the earlier ones' results are known. It bounds the cores in use.
_FEWEST_AHEAD, _MOST_AHEAD = 4, 64
# With three seats or more, a draw may miss the last tables that are not exhausted.
_DRAWS = 20


@dataclass(frozen=True)
class Fixture:
    number: int
    players: list[int]
    games: int


class League:
    """Bots are numbered from 0. With fewer bots than seats, each may take several."""

    def __init__(
        self, bots: int, seats: int, most_games: int, rng: Random, margin: float = DEFAULT_MARGIN
    ) -> None:
        self.bots, self.most_games, self.margin = bots, most_games, margin
        self.games = 0
        """Played so far, with those that only repeated others."""
        self.ratings: dict[int, Estimate] = {}
        """As of the last `look`, best first. A bot that has not played has none."""
        self.gaps: dict[tuple[int, int], Gap] = {}
        """Likewise, between each two neighbours that are not benched."""
        self.benched: set[int] = set()
        self._seats, self._rng = seats, rng
        self._tally = Tally()
        self._waiting: deque[Fixture] = deque()
        self._matches = 0
        self._faulty_matches = Counter[int]()

    @property
    def is_settled(self) -> bool:
        known = sum(gap != "open" for gap in self.gaps.values())
        return known > 0 and known == len(self._playing()) - 1

    @property
    def ending(self) -> Ending | None:
        """To be asked after `fixtures`."""
        if self.is_settled:
            return "settled"
        if self._waiting:
            return None
        if len(self._playing()) < 2:
            return "benched"
        return "budget" if self.games >= self.most_games else "repeats"

    def fixtures(self) -> Iterator[Fixture]:
        """The matches that can be drawn now. Their results must be added in the same order."""
        ahead = min(_FEWEST_AHEAD + self._matches // 3, _MOST_AHEAD)
        while len(self._waiting) < ahead and not self.is_settled:
            left = self.most_games - self.games - sum(each.games for each in self._waiting)
            if not left or not (table := self._table()):
                return
            number = self._matches + len(self._waiting)
            games = min(self._length(table), left)
            self._waiting.append(Fixture(number, [each.id for each in table], games))
            yield self._waiting[-1]

    def add(self, match: RatedMatch) -> None:
        """The result of the oldest fixture."""
        self._waiting.popleft()
        self._tally.add(match)
        self.games += len(match.ranks)
        self._matches += 1
        faults = dict(zip(match.players, match.faulted.sum(axis=0).tolist(), strict=True))
        for bot, count in faults.items():
            is_faulty = 2 * count >= len(match.ranks)
            self._faulty_matches[bot] = self._faulty_matches[bot] + 1 if is_faulty else 0
            if self._faulty_matches[bot] >= MATCHES_TO_BENCH:
                self.benched.add(bot)
        # A look costs a fit for every two bots.
        if not self._waiting or self._matches % math.ceil(self.bots / 8) == 0:
            self.look()

    def look(self) -> None:
        self.ratings = dict(sorted(fit(self._tally).items(), key=lambda at: (-at[1].elo, at[0])))
        order = [bot for bot in self.ratings if bot not in self.benched]
        # Pinning a bot gives the exact error of its distance from each of the others.
        seen_from = {bot: fit(self._tally, {bot: 0}) for bot in order[1::2]}
        self.gaps = {}
        for upper, lower in pairwise(order):
            apart = seen_from[upper][lower] if upper in seen_from else seen_from[lower][upper]
            self.gaps[upper, lower] = self._gap(upper, lower, (apart.high - apart.low) / 2 / Z_95)

    def head_to_head(self, bot: int) -> dict[int, float]:
        """By opponent, the share of their games in which the bot finished ahead. A tie is half."""
        return {
            int(row[Pair.OPPONENT]): float(row[Pair.HALF_POINTS] / 2 / row[Pair.GAMES])
            for row in self._tally.players[bot].pairs
            if row[Pair.GAMES]
        }

    def _gap(self, upper: int, lower: int, error: float) -> Gap:
        """Any two bots may end as neighbours, so the doubt allowed is shared among all pairs."""
        one, other = self.ratings[upper], self.ratings[lower]
        if (games := min(one.games, other.games)) < ESTABLISHED_GAMES:
            return "open"
        lead, doubt = one.elo - other.elo, z_at_any_time(games, math.comb(self.bots, 2)) * error
        if lead > doubt:
            return "ahead"
        return "equal" if lead + doubt < self.margin else "open"

    def _playing(self) -> list[int]:
        return [bot for bot in range(self.bots) if bot not in self.benched]

    def _table(self) -> list[Contender] | None:
        contenders = self._contenders()
        unsure = {bot for pair, gap in self.gaps.items() if gap == "open" for bot in pair}
        placed = {bot for pair in self.gaps for bot in pair} - unsure
        weights = [0 if each.id in placed else 1 / (1 + each.expected_games) for each in contenders]
        # A bot that has just been benched may have stood between two others.
        weights = weights if any(weights) else [1] * len(weights)
        exhausted = {table for table, at in self._tally.tables.items() if at.repeats.is_exhausted}
        draws = (
            next_table(contenders, self._seats, self._rng, exhausted, weights)
            for _ in range(_DRAWS)
        )
        return next(filter(None, draws), None)

    def _contenders(self) -> list[Contender]:
        playing, pending = self._playing(), Counter[int]()
        for fixture in self._waiting:
            pending.update(dict.fromkeys(fixture.players, fixture.games))
        # On a ladder it is the house bots that take several seats.
        found = [Contender(bot, str(bot), is_house=len(playing) < self._seats) for bot in playing]
        for each in found:
            each.pending = pending[each.id]
            if rating := self.ratings.get(each.id):
                each.elo, each.games = rating.elo, rating.games
        return found

    def _length(self, table: list[Contender]) -> int:
        """Short at first, since a bot may be slow or broken, and a small budget must seat all."""
        seats = self._seats
        if (known := min(each.games for each in table)) < seats:
            return max(1, min(seats, self.most_games // self.bots))
        return min(match_length(table, balanced_games(seats)), known - known % seats)
