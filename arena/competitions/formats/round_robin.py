import math
from itertools import combinations, product

from arena.competitions.formats.even import EvenlyDrawn
from arena.competitions.formats.history import FILLER, Draw, History

# In a balanced design, how often each pair meets if the budget allows.
_MEETINGS = 4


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
