import math
from statistics import NormalDist

from arena.competitions.formats.even import EvenlyDrawn
from arena.competitions.formats.history import History
from arena.competitions.formats.placings import Placing

_ERROR_RATE = 0.05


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
