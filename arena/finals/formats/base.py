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
        return history.missed(self.plan.finalists) if self.has_forfeits else Counter()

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
