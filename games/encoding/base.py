"""What an encoding is. A game names its own as ``Game.encoding = "module:Class"``."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from games.errors import quote
from games.game import Game
from games.options import Options
from games.view import View

LIMIT = 10.0
"""No number of an observation is further from 0."""


class Encoding(ABC):
    def __init__(self, game: Game, players: int, options: Options) -> None:
        self.game, self.players, self.options = game, players, options

    @abstractmethod
    def list_actions(self) -> Iterable[str]:
        """The actions to number, always in the same order. A model can choose no other."""

    @abstractmethod
    def features(self, view: Any) -> ArrayLike:
        """Equally many numbers for every view at this table, most of them from -1 to 1."""

    def name_of(self, view: Any, action: str) -> str:
        """A legal action as `list_actions` has it, if that differs: from the seat's side, say."""
        return action

    @cached_property
    def actions(self) -> tuple[str, ...]:
        """By number."""
        return tuple(self.list_actions())

    @cached_property
    def size(self) -> int:
        """The length of an observation."""
        return np.size(self.features(self.game.start(self.players, self.options, b"").view(0)))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {action: number for number, action in enumerate(self.actions)}

    def observe(self, view: View) -> NDArray[np.float32]:
        if view.players != self.players:
            raise ValueError(f"This encoding is for {self.players} players, not {view.players}.")
        numbers = np.asarray(self.features(view), np.float32).ravel()
        if len(numbers) != self.size:
            raise ValueError(
                f"This view gives {len(numbers)} numbers, not {self.size}. Its options are "
                f"{view.options}, and the encoding's are {self.options}."
            )
        return numbers.clip(-LIMIT, LIMIT)

    def choices(self, view: View) -> dict[int, str]:
        """The legal actions, by number."""
        names = ((self.name_of(view, action), action) for action in view.legal_actions)
        found = {self._numbers[name]: action for name, action in names if name in self._numbers}
        if view.legal_actions and not found:
            raise ValueError(f"The encoding numbers none of {quote(view.legal_actions)}.")
        return found

    def number_of(self, view: View, action: str) -> int:
        for number, choice in self.choices(view).items():
            if choice == action:
                return number
        raise ValueError(f"{quote(action)} is not legal in this view, or has no number.")

    def mask(self, view: View) -> NDArray[np.int8]:
        """By number, 1 for a legal action."""
        mask = np.zeros(len(self.actions), np.int8)
        mask[list(self.choices(view))] = 1
        return mask

    def best(self, view: View, values: Sequence[float] | NDArray[Any]) -> str:
        """The legal action with the highest of the `values`, which are by number."""
        choices = self.choices(view)
        return choices[max(choices, key=lambda number: float(values[number]))]


def seats_from(view: View) -> list[int]:
    """The seat itself, and then the others in the order of play."""
    return [*range(view.seat, view.players), *range(view.seat)]


def one_hot(chosen: Iterable[int], among: range) -> list[float]:
    """For each of `among`, 1 if it is chosen. Others that are chosen count for nothing."""
    flags = [0.0] * len(among)
    for item in chosen:
        if item in among:
            flags[among.index(item)] = 1.0
    return flags


def board_planes(view: View, board: Sequence[Sequence[int | None]]) -> list[bool]:
    """Row by row, the seat's own cells, and then each rival's."""
    return [cell == seat for seat in seats_from(view) for row in board for cell in row]
