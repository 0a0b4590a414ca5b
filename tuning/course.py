"""What the expert of each game trains on."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from games import Game, Options

Act = Callable[[Any], str]


class Observer(Protocol):
    def consider(self, view: Any) -> tuple[list[float], dict[int, str]]: ...


@dataclass(frozen=True, kw_only=True)
class Course:
    game: Game
    observer: Callable[[Any], Observer]
    slots: int
    hidden: tuple[int, int]
    table: Callable[[random.Random], tuple[int, Options]]
    """Draws a number of players, and options."""
    rival: Callable[[random.Random], Act]
    """Draws an opponent from a varied field."""
    lead_scale: Callable[[Options], float]
    """The lead in score that counts as much as a win, early in training."""

    def lineup(self, players: int, rng: random.Random) -> list[Act | None]:
        """Who sits at a table. None is the network."""
        kind = rng.random()
        seats: list[Act | None]
        if kind < 0.3:
            seats = [None] * players
        elif kind < 0.7:
            seats = [None, *[self.rival(rng)] * (players - 1)]
        else:
            seats = [None, *(rng.choice([None, self.rival(rng)]) for _ in range(players - 1))]
        rng.shuffle(seats)
        return seats
