"""Whose turn it is in a slot.

Rated and unrated work each have slots in which they go first, so neither can starve the other.
Within each, the slot goes to the person or competition that holds the fewest slots, and of those
to whoever has had least of this slot's time. What nobody waits for comes after all else.
"""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from arena.matches.models import RATED, Priority


class Role(Enum):
    """What a slot is for."""

    RATED_ONLY = auto()
    RATED_FIRST = auto()
    UNRATED_FIRST = auto()
    UNRATED_ONLY = auto()
    # For what a person waits for. A match that lasts gives way there: see `jobs/giving_way.py`.
    EXPRESS = auto()


def roles(slots: int) -> list[Role]:
    """Of a worker's ordinary slots, and then of the two that it has besides."""
    shared = [Role.RATED_FIRST if number % 2 else Role.UNRATED_FIRST for number in range(1, slots)]
    return [Role.RATED_ONLY, *shared, Role.UNRATED_ONLY, Role.EXPRESS]


class Line(NamedTuple):
    """Waiting matches that are alike, and have one party."""

    party: str | None
    kind: str
    priority: int
    oldest: int
    newest: int


class Turns:
    """One slot's account of its time. Since each slot is fair, all are, and none need be stored."""

    def __init__(self, role: Role = Role.UNRATED_FIRST) -> None:
        self.role = role
        # Start-time fair queueing. A party that was away starts at `_clock`, with nothing saved up.
        self._clock = 0.0
        self._served_until: dict[str | None, float] = {}
        self._takes_newest = False

    def choose(self, lines: Sequence[Line], running: Counter[str | None]) -> Line | None:
        """`running` counts the slots that each party holds."""
        wanted = [line for line in lines if line.priority < Priority.IDLE] or lines
        if not (wanted := [line for line in wanted if self._takes(line)]):
            return None
        if self.role is Role.EXPRESS:
            # From each end in turn, so that a crowd holds up neither those before it nor after it.
            self._takes_newest = not self._takes_newest
            sign = -1 if self._takes_newest else 1
            return min(wanted, key=lambda line: (line.priority, sign * self.head_of(line)))
        first = min(map(self._rank, wanted))
        rivals = [line for line in wanted if self._rank(line) == first]
        self._clock = min(self._start(line.party) for line in rivals)

        def place(line: Line) -> tuple[float, ...]:
            return running[line.party], self._start(line.party), line.priority, line.oldest

        return min(rivals, key=place)

    def head_of(self, line: Line) -> int:
        """The match to take from the line that was just chosen."""
        return line.newest if self._takes_newest else line.oldest

    def charge(self, party: str | None, seconds: float) -> None:
        if self.role is Role.EXPRESS:
            return
        self._served_until[party] = self._start(party) + seconds
        ahead = self._served_until.items()
        self._served_until = {each: until for each, until in ahead if until > self._clock}

    def _start(self, party: str | None) -> float:
        return max(self._clock, self._served_until.get(party, 0))

    def _takes(self, line: Line) -> bool:
        if self.role is Role.RATED_ONLY:
            return line.kind in RATED
        return line.kind not in RATED or self.role in (Role.RATED_FIRST, Role.UNRATED_FIRST)

    def _rank(self, line: Line) -> tuple[bool, int]:
        """Only the lines with the lowest take turns."""
        is_second = (line.kind in RATED) != (self.role is Role.RATED_FIRST)
        return is_second, min(line.priority, Priority.SLOW_TO_START)
