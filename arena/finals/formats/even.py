"""Ladder finals and round robins, whose tables are drawn evenly.

Results play no part in the draw, so a friend cannot choose whom to feed.
"""

import math
from itertools import combinations, product
from statistics import NormalDist

from arena.competitions.seeds import by_lot
from arena.finals.formats.base import Format
from arena.finals.formats.history import FILLER, Draw, History
from arena.finals.formats.mixing import cut_into_tables, mixed, tables_needed
from arena.finals.formats.placings import Placing

# Enough matches in a round to keep several workers busy, however small the field.
_FEWEST_APPEARANCES = 4

_ERROR_RATE = 0.05

# In a balanced design, how often each pair meets if the budget allows.
_MEETINGS = 4


class EvenlyDrawn(Format):
    def most_appearances(self) -> int:
        return self.plan.budget

    def appearances_by_round(self) -> list[int]:
        """Matches for each finalist, in numbers that fill the tables exactly where they can."""
        finalists, players = len(self.plan.finalists), self.plan.players
        exact = players // math.gcd(finalists, players) if finalists > players else 1
        total = self.most_appearances()
        total -= total % exact if total >= exact else 0
        step = exact * math.ceil(_FEWEST_APPEARANCES / exact)
        return [min(step, total - done) for done in range(0, total, step)]

    def matches_by_round(self) -> list[int]:
        finalists = self.plan.finalists
        return [tables_needed(self.plan, finalists, each) for each in self.appearances_by_round()]

    def draw(self, history: History) -> list[Draw]:
        number, active = len(history.rounds) + 1, self.active(history)
        appearances = self.appearances_by_round()[number - 1]
        order = [
            finalist
            for layer in range(appearances)
            for finalist in by_lot(self.seed, f"round/{number}/{layer}", active)
        ]
        tables = cut_into_tables(order, tables_needed(self.plan, active, appearances))
        return mixed(self.plan, history, tables)


class LadderFinals(EvenlyDrawn):
    """Evenly drawn rounds, until the prize places are settled or the budget is spent."""

    tie_breaks = "By Elo fitted to the finals' games alone. Equal ratings share a rank."

    @classmethod
    def default_budget(cls, finalists: int, players: int) -> int:
        return 32

    def ending(self, history: History, standings: list[Placing]) -> str | None:
        if not standings:
            return "complete"
        if history.rounds and self._is_settled(standings):
            return "settled"
        return "budget-spent" if super().ending(history, standings) else None

    def _is_settled(self, standings: list[Placing]) -> bool:
        # Every round is another chance to be fooled by luck, so the rounds share the error rate.
        looks = len(self.appearances_by_round())
        z = NormalDist().inv_cdf(1 - _ERROR_RATE / 2 / looks)
        return all(
            _is_ahead(better, worse, z)
            for place, better in enumerate(standings[: self.plan.prize_places], 1)
            for worse in standings[place:]
        )


def _is_ahead(better: Placing, worse: Placing, z: float) -> bool:
    if better.elo is None or worse.elo is None or better.error is None or worse.error is None:
        return False
    return better.elo - worse.elo > z * math.hypot(better.error, worse.error)


class RoundRobin(EvenlyDrawn):
    """Every possible table once, if the budget allows it, and else a balanced design."""

    tie_breaks = (
        "By Elo fitted to the finals' games, which follows the share of duels won when all have "
        "met the same opponents. Equal ratings share a rank."
    )

    @classmethod
    def default_budget(cls, finalists: int, players: int) -> int:
        return 120

    @property
    def is_complete(self) -> bool:
        """Whether each possible table is played."""
        sizes = sorted(map(len, self._by_entrant()))
        seats = min(self.plan.players, len(sizes))
        # The busiest finalist is one of the entrant with the fewest.
        return not sizes or _choices(sizes[1:], seats - 1) <= self.plan.budget

    def most_appearances(self) -> int:
        finalists, players = len(self.plan.finalists), self.plan.players
        wanted = math.ceil(_MEETINGS * (finalists - 1) / (players - 1))
        return min(self.plan.budget, players * math.ceil(wanted / players))

    def matches_by_round(self) -> list[int]:
        if not self.is_complete:
            return super().matches_by_round()
        sizes = list(map(len, self._by_entrant()))
        return [_choices(sizes, min(self.plan.players, len(sizes))) if sizes else 0]

    def draw(self, history: History) -> list[Draw]:
        if not self.is_complete:
            return super().draw(history)
        entrants = self._by_entrant()
        seats = min(self.plan.players, len(entrants))
        return [
            Draw((*table, *[FILLER] * (self.plan.players - seats)))
            for chosen in combinations(entrants, seats)
            for table in product(*chosen)
        ]

    def _by_entrant(self) -> list[list[int]]:
        groups: dict[int, list[int]] = {}
        for finalist in self.plan.finalists:
            groups.setdefault(self.plan.entrant(finalist), []).append(finalist)
        return list(groups.values())


def _choices(sizes: list[int], seats: int) -> int:
    """In how many ways the seats can be filled, with at most one from each group."""
    ways = [1] + [0] * seats
    for size in sizes:
        for taken in range(seats, 0, -1):
            ways[taken] += ways[taken - 1] * size
    return ways[seats]
