from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from typing import ClassVar

from arena.finals.formats.history import Draw, History, Plan
from arena.finals.formats.placings import Placing, ranked_by_elo, unranked_placings


@dataclass(frozen=True)
class Format(ABC):
    plan: Plan
    seed: bytes
    has_forfeits: bool = True
    """Whether a missed match is lost. Up to release 1.1 it was not, as its archives show."""

    default_games: ClassVar[int] = 60
    is_bracket: ClassVar[bool] = False
    """Whether a round makes sense only with the results that led to it."""
    tie_breaks: ClassVar[str]
    """How the standings are ordered, in words, for the competition's page."""

    @classmethod
    @abstractmethod
    def default_budget(cls, finalists: int, players: int) -> int: ...

    @abstractmethod
    def matches_by_round(self) -> list[int]:
        """How many matches each round has, if nobody leaves and the finals run in full."""

    @abstractmethod
    def draw(self, history: History) -> list[Draw]:
        """The tables of the next round. Every match in the history has been played."""

    def standings(self, history: History) -> list[Placing]:
        """Best first, without those who have left. The last round may be under way."""
        return ranked_by_elo(self.placings(history))

    def placings(self, history: History) -> list[Placing]:
        return unranked_placings(self.plan, history, self.forfeits(history))

    def forfeits(self, history: History) -> Counter[int]:
        """By finalist, the matches that went ahead while it was out.

        The filler sat in for it, or a round that it was due in was drawn without it.
        """
        missed: Counter[int] = Counter()
        for earlier, fixtures in enumerate(history.rounds if self.has_forfeits else ()):
            drawn = Counter(each for table in fixtures for each in table.draw.seats if each)
            left_out = self.due(history.up_to(earlier)) - drawn.keys()
            missed.update(dict.fromkeys(left_out, max(drawn.values(), default=0)))
            for table in fixtures:
                missed.update(table.absent)
        return missed

    def due(self, history: History) -> set[int]:
        """Who would be in the next round if nobody were out."""
        return set(self.plan.finalists)

    def wins_prize(self, placing: Placing) -> bool:
        return placing.rank <= self.plan.prize_places and placing.games > 0

    def ending(self, history: History, standings: list[Placing]) -> str | None:
        """Why no further round is drawn, or None if one is."""
        over = not standings or len(history.rounds) >= len(self.matches_by_round())
        return "complete" if over else None

    def round_name(self, number: int) -> str:
        return f"Round {number}"

    def active(self, history: History) -> list[int]:
        return [each for each in self.plan.finalists if not history.is_out(each)]
