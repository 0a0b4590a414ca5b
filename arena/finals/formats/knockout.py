from collections.abc import Sequence
from fractions import Fraction

from arena.finals.formats.base import Format
from arena.finals.formats.history import FILLER, Draw, Fixture, History
from arena.finals.formats.mixing import mixed
from arena.finals.formats.placings import Placing, ranked_in_order

# Place at the table from 0, then what compares two in the same place at different tables.
_Finish = tuple[int, Fraction, int]


class Knockout(Format):
    """A bracket in which tables 2n - 1 and 2n of a round feed table n of the next."""

    default_games = 240
    is_bracket = True
    tie_breaks = (
        "At a table, by the share of duels won, then mean rank, mean score and seeding. The better "
        "half goes through; with an odd number of seats, so does the better runner-up of two "
        "neighbouring tables. Overall, by the round reached, the place at that table, the share of "
        "duels won there, and seeding."
    )

    @classmethod
    def default_budget(cls, finalists: int, players: int) -> int:
        return _round_count(finalists, players)

    @property
    def rounds(self) -> int:
        return _round_count(len(self.plan.finalists), self.plan.players)

    def round_name(self, number: int) -> str:
        names = ("Final", "Semi-finals", "Quarter-finals")
        left = self.rounds - number
        return names[left] if left < len(names) else super().round_name(number)

    def matches_by_round(self) -> list[int]:
        first = self._draws(self._seeded_tables())
        later = [2**left for left in reversed(range(self.rounds - 1))]
        return [sum(not draw.is_bye for draw in first), *later]

    def draw(self, history: History) -> list[Draw]:
        if history.rounds:
            return self._draws(self._next_tables(history))
        apart = mixed(self.plan, history, self._seeded_tables(), self.plan.finalists, reach=0)
        return self._draws([[each for each in draw.seats if each != FILLER] for draw in apart])

    def _next_tables(self, history: History) -> list[list[int]]:
        """Who goes through from the last round, for each table of the one after it."""
        half, last = self.plan.players // 2, history.rounds[-1]
        tables = []
        for pair in zip(last[::2], last[1::2], strict=True):
            finishes = self._finishes(pair[0], history) | self._finishes(pair[1], history)
            if self.has_forfeits:
                absent = pair[0].absent | pair[1].absent
                finishes = {each: at for each, at in finishes.items() if each not in absent}
            through = [each for each, finish in finishes.items() if finish[0] < half]
            rest = sorted(finishes.keys() - through, key=finishes.__getitem__)
            tables.append(sorted(through + rest[: self.plan.players % 2]))
        return tables

    def standings(self, history: History) -> list[Placing]:
        reached: dict[int, tuple[int, _Finish]] = {}
        for number, fixtures in enumerate(history.rounds, 1):
            for fixture in fixtures:
                for finalist, finish in self._finishes(fixture, history).items():
                    reached[finalist] = (-number, finish)
        placings, still_in = self.placings(history), self._still_in(history)
        sat = {each for tables in history.rounds for at in tables if at.games for each in at.seated}
        for placing in placings:
            number = -reached.setdefault(placing.seeding, (0, (0, Fraction(0), placing.seeding)))[0]
            round_name = self.round_name(number) if number else "Not drawn"
            placing.note = "Still in" if placing.seeding in still_in else round_name

        def order(placing: Placing) -> tuple[bool, bool, tuple[int, _Finish]]:
            # Byes alone must not put it above those who played.
            never_came = placing.missed > 0 and placing.seeding not in sat
            return placing.seeding not in still_in, never_came, reached[placing.seeding]

        return ranked_in_order(sorted(placings, key=order))

    def wins_prize(self, placing: Placing) -> bool:
        """A place that was earned at a void table stands, although its games do not count."""
        earned = placing.games > 0 or not placing.missed
        return placing.rank <= self.plan.prize_places and earned

    def due(self, history: History) -> set[int]:
        return self._still_in(History(history.rounds))

    def _still_in(self, history: History) -> set[int]:
        if not history.rounds:
            return set(self.plan.finalists)
        last = history.rounds[-1]
        if not history.is_played:
            return {each for table in last for each in {*table.draw.seats} - table.absent}
        if len(last) == 1:
            return set()
        return {finalist for table in self._next_tables(history) for finalist in table}

    def _finishes(self, fixture: Fixture, history: History) -> dict[int, _Finish]:
        """The order among those who remain. It stands even if a neighbour was disqualified,
        because a bracket cannot do without it: a rejudge plays the table again."""
        present = sorted(each for each in fixture.draw.seats if each and not history.is_out(each))
        shares = dict.fromkeys(present, Fraction(0))
        if (games := fixture.games) is not None:
            positions = {
                each: fixture.seated.index(each) for each in present if each in fixture.seated
            }
            shares |= {each: games.shares[position] for each, position in positions.items()}
            lower = self.plan.lower_is_better
            played = sorted(positions, key=lambda each: games.merit(positions[each], lower))
            present = played + [each for each in present if each not in positions]
        return {each: (place, -shares[each], each) for place, each in enumerate(present)}

    def _seeded_tables(self) -> list[list[int]]:
        """The best seeds meet last, and get the emptier tables and so the byes."""
        count, finalists = 2 ** (self.rounds - 1), list(self.plan.finalists)
        by_top_seed: list[list[int]] = [[] for _ in range(count)]
        for layer, first in enumerate(range(0, len(finalists), count)):
            seeds = finalists[first : first + count]
            if layer % 2:
                seeds.reverse()
            for table, finalist in zip(by_top_seed[count - len(seeds) :], seeds, strict=True):
                table.append(finalist)
        order = [0]
        while (size := len(order)) < count:
            order = [each for top in order for each in (top, 2 * size - 1 - top)]
        return [by_top_seed[top] for top in order]

    def _draws(self, tables: Sequence[Sequence[int]]) -> list[Draw]:
        """A table at which nobody can go out is a bye. The final is always played."""
        players, draws = self.plan.players, []
        for index, table in enumerate(tables):
            if len(tables) == 1:
                is_bye = not table
            else:
                with_neighbour = len(table) + len(tables[index ^ 1])
                is_bye = len(table) <= players // 2 or (
                    with_neighbour <= players and len(table) == (players + 1) // 2
                )
            fillers = [] if is_bye else [FILLER] * (players - len(table))
            draws.append(Draw((*table, *fillers), is_bye))
        return draws


def _round_count(finalists: int, players: int) -> int:
    tables = max(1, -(-finalists // players))
    return (tables - 1).bit_length() + 1
