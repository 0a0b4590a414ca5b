"""Rounds at evenly drawn tables: results play no part, so a friend cannot choose whom to feed."""

import math

from arena.competitions.formats.base import Format
from arena.competitions.formats.history import Draw, History
from arena.competitions.formats.mixing import cut_into_tables, mixed, tables_needed
from arena.competitions.formats.seeds import by_lot

# Enough matches in a round to keep several workers busy, however small the field.
_FEWEST_APPEARANCES = 4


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
