"""One question to a judge, in a form that another process can answer."""

import random
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bots.judges import judge_of
from games import Game, View


@dataclass(frozen=True)
class Look:
    rules: int
    view: View
    actions: list[str]
    """The one that was played, then those to try in its place."""
    samples: int
    seed: str


@dataclass(frozen=True)
class Answer:
    """By action tried: sums over the samples of its gain over the one that was played."""

    gains: NDArray[np.float64]
    squares: NDArray[np.float64]
    played: float
    """The sum of that one's outcomes."""
    seconds: float


Looker = Callable[[Game, Iterable[Look]], Iterator[Answer]]
"""Answers in order, and takes looks from the iterable no sooner than it needs them."""


def answer(game: Game, look: Look) -> Answer:
    start, judge = time.process_time(), judge_of(game.under_rules(look.rules))
    outcomes = judge.outcomes(look.view, look.actions, look.samples, random.Random(look.seed))
    shares = np.asarray(outcomes, np.float64)
    gains = shares[1:] - shares[0]
    sums = gains.sum(axis=1), (gains**2).sum(axis=1), float(shares[0].sum())
    return Answer(*sums, time.process_time() - start)


def look_here(game: Game, looks: Iterable[Look]) -> Iterator[Answer]:
    return (answer(game, look) for look in looks)
