from collections import Counter
from collections.abc import Iterable

import msgspec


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

    @property
    def finalists(self) -> range:
        return range(1, len(self.entrants) + 1)

    def entrant(self, finalist: int) -> int:
        return self.entrants[finalist - 1]

    def most_of_one_entrant(self, finalists: Iterable[int]) -> int:
        return max(Counter(map(self.entrant, finalists)).values(), default=0)
