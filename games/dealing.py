"""Where chance comes from."""

import hashlib
import random
import struct
from collections.abc import Iterable, Sequence
from typing import Protocol, Self, TypeVar

__all__ = ["Dealer", "Item", "RandomSource", "SeededDealer", "shuffled"]

Item = TypeVar("Item", int, str)
"""What can be shuffled: whatever a record can hold."""

_T = TypeVar("_T")


class RandomSource(Protocol):
    """The `random` module, a `random.Random` or a numpy generator."""

    def random(self) -> float: ...


class Dealer(Protocol):
    """Decides a game's shuffles. It never changes, so copies of a state share one future."""

    def deal(self, items: Sequence[Item], count: int, number: int, name: str) -> list[Item]:
        """Draw `count` of `items` for the game's shuffle `number`, which the rules call `name`."""


class SeededDealer:
    """Deals by a keyed hash: alike on every Python, and no card seen gives away another."""

    def __init__(self, seed: bytes) -> None:
        self._key = hashlib.sha256(seed).digest()

    @classmethod
    def drawn_from(cls, rng: RandomSource | None) -> Self:
        """A dealer for a sampled state. Without `rng`, it is seeded from the `random` module."""
        return cls(struct.pack(">d", (rng or random).random()))

    def deal(self, items: Sequence[Item], count: int, number: int, name: str) -> list[Item]:
        digest = hashlib.shake_256(self._key + name.encode()).digest(8 * len(items))
        lots = struct.unpack(f">{len(items)}Q", digest)
        return [item for _, item in sorted(zip(lots, items, strict=True))[:count]]


def shuffled(items: Iterable[_T], rng: RandomSource | None) -> list[_T]:
    """The items in an order drawn from `rng`, or else from the `random` module."""
    draw = (rng or random).random
    return sorted(items, key=lambda _: draw())
