"""Swapping finalists between tables, to keep an entrant's bots apart and to vary opponents."""

from collections.abc import Sequence

import numpy as np

from arena.finals.formats.history import FILLER, Draw, History, Plan
from arena.ratings.elo import Integers

# One entrant twice at a table costs more than any number of repeated meetings.
_CLASH = 1 << 40


def tables_needed(plan: Plan, finalists: Sequence[int], appearances: int = 1) -> int:
    to_seat_all = -(-len(finalists) * appearances // plan.players)
    return max(to_seat_all, appearances * plan.most_of_one_entrant(finalists))


def cut_into_tables(order: Sequence[int], tables: int) -> list[list[int]]:
    """Consecutive runs, as equal as can be, with the shorter ones last."""
    return [part.tolist() for part in np.array_split(np.array(order), tables)]


def mixed(
    plan: Plan,
    history: History,
    tables: Sequence[Sequence[int]],
    order: Sequence[int] | None = None,
    reach: int | None = None,
) -> list[Draw]:
    """The tables after swaps that each make them better. Fillers take the empty seats.

    With `order`, best first, a finalist changes places with the nearest in it that helps.
    With `reach`, only an entrant's second bot at a table moves further than so many tables.
    """
    mixer = _Mixer(plan, history, tables)
    if order is not None:
        mixer.standing = np.zeros(len(plan.finalists) + 1, np.int64)
        mixer.standing[list(order)] = np.arange(len(order))
    # The weaker seats come first, so that the leaders stay where they are if they can.
    seats = list(np.ndindex(mixer.seats.shape))[::-1]
    # Each swap lowers a whole-number cost, so this ends.
    while sum(mixer.move_on(table, seat, reach) for table, seat in seats):
        pass
    return [Draw(tuple(row)) for row in mixer.seats.tolist()]


class _Mixer:
    def __init__(self, plan: Plan, history: History, tables: Sequence[Sequence[int]]) -> None:
        self.seats = np.array(
            [[*table, *[FILLER] * (plan.players - len(table))] for table in tables], np.int64
        )
        self.standing: Integers | None = None
        entrants = np.array([-1, *plan.entrants])
        self.costs: Integers = _CLASH * np.equal.outer(entrants, entrants).astype(np.int64)
        """By pair, the price of meeting once more: how often they have met, this round included."""
        for fixtures in history.rounds:
            self._count(np.array([fixture.draw.seats for fixture in fixtures]), 1)
        self._count(self.seats, 1)

    def _count(self, tables: Integers, change: int) -> None:
        np.add.at(self.costs, (tables[:, :, None], tables[:, None, :]), change)

    def move_on(self, table: int, seat: int, reach: int | None) -> bool:
        """Swaps this seat's finalist with one at another table, if any such swap helps."""
        seats, costs, width = self.seats, self.costs, self.seats.shape[1]
        mover, others = seats[table, seat], np.delete(seats[table], seat)
        staying = (costs[mover, others] - 1).sum()
        if mover == FILLER or staying == 0:
            return False
        clashes = staying >= _CLASH
        span = len(seats) if reach is None or clashes else reach
        first = max(0, table - span)
        rivals = seats[first : table + span + 1]

        there = costs[mover][rivals]
        arriving = there.sum(axis=1, keepdims=True) - there + costs[others].sum(axis=0)[rivals]
        pairs = costs[rivals[:, :, None], rivals[:, None, :]] - 1
        leaving = staying + pairs.sum(axis=2) - pairs.diagonal(axis1=1, axis2=2)
        # Several fillers at a table are several meetings with one bot, each dearer than the last.
        fillers = (rivals == FILLER).sum(axis=1, keepdims=True), (others == FILLER).sum()
        gains = leaving - arriving - sum(count * (count - 1) for count in fillers)
        gains[(rivals == FILLER) | (rivals == mover)] = 0
        gains[table - first] = 0

        helpful = np.flatnonzero(gains > (_CLASH // 2 if clashes else 0))
        if not helpful.size:
            return False
        if self.standing is None:
            chosen = helpful[gains.ravel()[helpful].argmax()]
        else:
            distances = abs(self.standing[rivals.ravel()[helpful]] - self.standing[mover])
            chosen = helpful[distances.argmin()]
        self._swap((table, seat), divmod(first * width + int(chosen), width))
        return True

    def _swap(self, one: tuple[int, int], other: tuple[int, int]) -> None:
        tables = [one[0], other[0]]
        self._count(self.seats[tables], -1)
        self.seats[one], self.seats[other] = self.seats[other], self.seats[one]
        self._count(self.seats[tables], 1)
