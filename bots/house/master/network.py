"""The master's network. Every array has a column for each position."""

from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SEATS = 7
"""It values so many seats: the mover, those after it, and always last the one before it."""


class Outputs(NamedTuple):
    likings: Array
    """For each slot, how much the master wants to play it."""
    guesses: Array
    """The same for a mover that is not known to be the master."""
    wins: Array
    """For each of `SEATS`, the logarithm of its chance of winning, less a constant."""
    beaten: Array
    """The share of its rivals that it will beat."""
    to_come: Array
    """What it will yet add to its score, in tens of points."""

    @classmethod
    def split(cls, rows: Array) -> Self:
        slots = (len(rows) - 3 * SEATS) // 2
        values = rows[2 * slots :].reshape(3, SEATS, -1)
        return cls(rows[:slots], rows[slots : 2 * slots], *values)

    def by_seat(self, mover: Array, players: int) -> Array:
        """The chance of winning, the share beaten and the score to come, each by seat."""
        used = value_rows(players)
        values = np.stack([softmax(self.wins[used]), self.beaten[used], self.to_come[used]])
        distance = (np.arange(players)[:, None] - mover) % players
        return values.reshape(3, -1).take(distance * len(mover) + np.arange(len(mover)), axis=1)


class Network:
    def __init__(self, weights: dict[str, Array]) -> None:
        self.weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self.depth = sum(name.startswith("w") for name in weights)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            return cls(dict(stored))

    def __call__(self, features: Array) -> Outputs:
        return Outputs.split(self.layers(features)[-1])

    def layers(self, features: Array) -> list[Array]:
        """The scaled inputs, each hidden layer, and the outputs."""
        signal = features - self.weights["mean"][:, None]
        signal /= self.weights["spread"][:, None]
        layers = [signal]
        for layer in range(self.depth):
            if layer:
                np.maximum(signal, 0, out=signal)
            signal = self.weights[f"w{layer}"].T @ signal
            signal += self.weights[f"b{layer}"][:, None]
            layers.append(signal)
        return layers


def value_rows(players: int) -> list[int]:
    """Which of `SEATS` stands for the seat at each distance from the mover."""
    return [*range(players - 1), SEATS - 1]


def softmax(likings: Array, allowed: Array | None = None) -> Array:
    if allowed is not None:
        likings = likings - ~allowed * np.float32(1e4)
    # The floor keeps the chances clear of subnormal numbers, which are very slow to multiply.
    odds = np.exp(np.maximum(likings - likings.max(axis=0), -20))
    if allowed is not None:
        odds *= allowed
    chances: Array = odds / odds.sum(axis=0)
    return chances
