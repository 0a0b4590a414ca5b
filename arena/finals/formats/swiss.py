import math
from collections import defaultdict
from fractions import Fraction

from arena.finals.formats.base import Format
from arena.finals.formats.history import FILLER, Draw, Games, History
from arena.finals.formats.mixing import cut_into_tables, mixed, tables_needed
from arena.finals.formats.placings import Placing, ranked_in_order

# At larger tables, avoiding every repeated pair would scatter the leaders over the whole room.
_REACH = 2


class Swiss(Format):
    """A fixed number of rounds, in which those with like scores meet."""

    default_games = 120
    tie_breaks = (
        "By points: a round gives 1 for first place at the table, 0 for last, and even steps "
        "between. Then by the opponents' mean points, the share of duels won, and seeding."
    )

    @classmethod
    def default_budget(cls, finalists: int, players: int) -> int:
        if finalists <= players:
            return 1
        return min(finalists - 1, math.ceil(math.log2(finalists)) + 2)

    def matches_by_round(self) -> list[int]:
        return [tables_needed(self.plan, self.plan.finalists)] * self.plan.budget

    def draw(self, history: History) -> list[Draw]:
        order = [placing.seeding for placing in self.standings(history)]
        count = tables_needed(self.plan, order)
        if history.rounds:
            tables = cut_into_tables(order, count)
        else:
            tables = [order[first::count] for first in range(count)]
        return mixed(self.plan, history, tables, order, None if self.plan.players == 2 else _REACH)

    def standings(self, history: History) -> list[Placing]:
        points = self._points(history)
        met: dict[int, list[Fraction]] = defaultdict(list)
        for seated, _ in history.counted():
            for finalist in seated:
                met[finalist] += [points[rival] for rival in seated if rival != finalist]
        placings = self.placings(history)
        for placing in placings:
            rivals = met[placing.seeding]
            placing.points = round(float(points[placing.seeding]), 4)
            placing.opponents_points = round(float(sum(rivals) / max(len(rivals), 1)), 4)
        return ranked_in_order(sorted(placings, key=_order))

    def _points(self, history: History) -> dict[int, Fraction]:
        """A missed round earns nothing, and a void one the mean of the finalist's other rounds."""
        earned: dict[int, list[Fraction]] = defaultdict(list)
        for seated, games in history.counted():
            for finalist, points in zip(seated, self._table_points(games), strict=True):
                earned[finalist].append(points)
        last_round = history.rounds[-1] if history.rounds else ()
        waiting = {each for table in last_round if table.games is None for each in table.draw.seats}
        totals, missed = {FILLER: Fraction(0)}, self.forfeits(history)
        without_games = Fraction(0) if self.has_forfeits else Fraction(1, 2)
        for finalist in self.plan.finalists:
            own = earned[finalist] + [Fraction(0)] * missed[finalist] or [without_games]
            rounds = len(history.rounds) - (finalist in waiting)
            totals[finalist] = sum(own, Fraction(0)) / len(own) * rounds
        return totals

    def _table_points(self, games: Games) -> list[Fraction]:
        players = self.plan.players
        merits = [games.merit(position, self.plan.lower_is_better) for position in range(players)]
        halves = [sum(2 * (own < other) + (own == other) for other in merits) - 1 for own in merits]
        return [Fraction(half, 2 * (players - 1)) for half in halves]


def _order(placing: Placing) -> list[float]:
    # The later figures leave missed rounds out, so they might flatter one who missed any.
    better_if_more = (placing.points, -placing.missed, placing.opponents_points, placing.share)
    return [*(-(figure or 0) for figure in better_if_more), not placing.games, placing.seeding]
