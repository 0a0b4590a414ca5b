"""How a game may judge its own positions, better than playing them out with a house bot does.

A game names its judge as ``Game.judge = "module:Class"``, a subclass of `Judge`.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from games.state import State

if TYPE_CHECKING:
    from games.game import Game

__all__ = ["Judge", "rivals_beaten"]


def rivals_beaten(state: State, seat: int) -> float:
    """The share of its rivals that `seat` is ahead of. A tie is half. Ratings count the same."""
    ranks = state.ranks()
    mine = ranks.pop(seat)
    return sum((mine < rank) + (mine == rank) / 2 for rank in ranks) / len(ranks)


class Judge(ABC):
    seconds_per_call = 0.0
    """Roughly the CPU time that `outcomes` takes however little it is asked."""

    def __init__(self, game: "Game") -> None:
        self.game = game

    @abstractmethod
    def outcomes(
        self, view: Any, actions: Sequence[str], samples: int, rng: random.Random
    ) -> Sequence[Sequence[float]]:
        """For each action, the share of rivals that the seat beats in each imagined future.

        Every action should meet the same `samples` futures, in the same order, so that their
        luck cancels out. All chance comes from `rng`.
        """

    def candidates(self, view: Any) -> list[str]:
        """The legal actions that are worth trying in place of the one that was played."""
        return list(view.legal_actions)

    def seconds_per_outcome(self, view: Any) -> float:
        """Roughly the CPU time for one action in one future. A review plans its effort by it.

        It must not come from a clock, or a seed would no longer repeat a review.
        """
        return 0.001

    def chances(self, states: Iterable[State]) -> list[list[float]] | None:
        """For each position of one game, from its start, each seat's chance of winning.

        `states` changes one object as it goes. None means that this judge cannot tell.
        """
        return None
