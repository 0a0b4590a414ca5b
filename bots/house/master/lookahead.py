"""Tries actions in many imagined futures at once, with the network playing and valuing them."""

import copy
from collections.abc import Sequence
from typing import Any, Protocol, Self

import numpy as np

from .network import Array, Network

_STRAGGLERS = 0.1


class Positions(Protocol):
    """Many rounds of one game. The last axis of each of its arrays runs over them."""

    players: int
    seat: Array
    is_over: Array
    is_master: Array

    def __init__(self, views: Sequence[Any]) -> None: ...
    def deal(self, rng: np.random.Generator) -> Self: ...
    @property
    def progress(self) -> Array: ...
    def merits(self) -> Array: ...
    def moves(self, slots: Array) -> Array: ...
    def parse(self, action: str) -> tuple[int, ...]: ...
    def spell(self, move: Sequence[int]) -> str: ...
    def step(self, moves: Array, rng: np.random.Generator) -> None: ...


class Features(Protocol):
    def observe(self, at: Any) -> tuple[Array, Array]: ...


def select(at: Positions, columns: Array) -> Positions:
    """A copy with just those columns, which may repeat."""
    chosen = copy.copy(at)
    for name, value in vars(at).items():
        if isinstance(value, np.ndarray):
            setattr(chosen, name, value.take(columns, axis=-1))
    return chosen


def spelled(at: Positions, slots: Array) -> list[str]:
    """The action that each slot stands for in one position. Two may stand for the same."""
    return [at.spell(move) for move in select(at, np.zeros(len(slots), int)).moves(slots).T]


def results(merits: Array) -> Array:
    """By seat, its share of the win and the share of its rivals that it beat."""
    best = merits == merits.max(axis=0)
    margins = np.sign(merits[:, None] - merits).sum(axis=1)
    beaten = 0.5 + margins / (2 * len(merits) - 2)
    return np.stack([best / best.sum(axis=0), beaten], dtype=np.float32)


def draw(likings: Array, allowed: Array, noise: Array | float = 0.0) -> Array:
    """The best slot in each column. With Gumbel noise, that is a draw by the slots' chances."""
    slots: Array = np.where(allowed, likings + noise, -np.inf).argmax(axis=0)
    return slots


def look_ahead(
    network: Network,
    features: Features,
    start: Positions,
    actions: Sequence[str],
    samples: int,
    horizon: int,
    rng: np.random.Generator,
) -> Array:
    """The `results` that the mover of one position can expect, by action and by future.

    `horizon` is in units of `progress`. Each action meets the same decks. Seats that are not known
    to be the master play as the network guesses from their habits, by the same lots after each.
    """
    me = start.seat[0]
    futures = np.tile(np.arange(samples), len(actions))
    at = select(select(start, np.zeros(samples, int)).deal(rng), futures)
    at.step(np.array([start.parse(action) for action in actions]).T.repeat(samples, axis=1), rng)
    found = np.empty((2, len(futures)), np.float32)
    open_ = np.arange(len(futures))
    while len(open_):
        inputs, allowed = features.observe(at)
        outputs = network(inputs)
        lots = rng.gumbel(size=(len(allowed), samples)).take(futures[open_], axis=1)
        is_master = at.is_master[at.seat, np.arange(len(open_))]
        slots = draw(np.where(is_master, outputs.likings, outputs.guesses + lots), allowed)
        ends = at.is_over | (at.progress >= start.progress[0] + horizon)
        # A step costs nearly as much for a few stragglers as for all.
        ends |= (~ends).sum() < _STRAGGLERS * len(futures)
        if ends.any():
            values = outputs.by_seat(at.seat, at.players)[:2, me]
            found[:, open_[ends]] = np.where(at.is_over, results(at.merits())[:, me], values)[
                :, ends
            ]
            going = np.flatnonzero(~ends)
            at, open_, slots = select(at, going), open_[going], slots[going]
        at.step(at.moves(slots), rng)
    return found.reshape(2, len(actions), samples)
