"""The judges of the games that have a `master`: its network plays on, and values what comes."""

import random
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import numpy as np

from bots.house.master.lookahead import Features, Positions, look_ahead
from bots.house.master.network import Array, Network
from games import State
from games.judging import Judge

MOST_MOVES = 3000
"""A longer game gets no chances, which would hold up its page."""
_FUTURES = 200
_ROUNDS_TO_BELIEVE = 2


class TrainedJudge(Judge):
    positions: type[Positions]
    features: Features
    weights: Path
    horizon: int

    @cached_property
    def network(self) -> Network:
        return Network.load(self.weights)

    def outcomes(self, view: Any, actions: Sequence[str], samples: int, rng: random.Random) -> Any:
        """Of the round that is being played, if every seat goes on as it has played so far."""
        start = self.positions([view])
        lots = np.random.default_rng(rng.getrandbits(64))
        return look_ahead(self.network, self.features, start, actions, samples, self.horizon, lots)[
            1
        ]

    def chances(self, states: Iterable[State]) -> list[list[float]] | None:
        views = list(islice(_views(states), MOST_MOVES + 2))
        if len(views) > MOST_MOVES + 1:
            return None
        final = None if views[-1].scores is None else np.array(views.pop().scores)
        rounds = groupby(views, key=lambda view: view.round)
        columns = [self._in_round(list(its_views)) for _, its_views in rounds]
        if final is not None:
            columns.append(_wins(-final[:, None] if self.game.lower_is_better else final[:, None]))
        chances: list[list[float]] = np.hstack(columns).T.tolist()
        return chances

    def _in_round(self, views: list[Any]) -> Array:
        """By seat and by move."""
        at = self.positions(views)
        outputs = self.network(self.features.observe(at)[0])
        wins, _, to_come = outputs.by_seat(at.seat, at.players)
        if self.is_last_round(views[0]):
            return np.asarray(wins)
        return self._over_rounds(views, at.merits() + 10 * to_come)

    def _over_rounds(self, views: list[Any], expected: Array) -> Array:
        """The network knows one round, so dice play the rest, the same ones at every move."""
        first, rng = views[0], np.random.default_rng(0)

        def luck() -> Array:
            return rng.standard_normal((first.players, 1, _FUTURES), np.float32)

        unit, spread = self.merit_of_a_point(first), self.round_spread(first)
        so_far = np.array(first.totals, np.float32)[:, None, None] * unit + expected[..., None]
        left = np.array([self.share_left(view) for view in views], np.float32)[:, None]
        # A seat that has scored well is likely to go on so, but a few rounds are mostly luck.
        pace = so_far / (first.round + 1)
        doubt = np.float32(_ROUNDS_TO_BELIEVE / (_ROUNDS_TO_BELIEVE + first.round + 1))
        pace += doubt * (pace.mean(axis=0) - pace)
        pace = pace + spread * (doubt / _ROUNDS_TO_BELIEVE) ** 0.5 * luck()
        merits, number = so_far + spread * np.sqrt(left) * luck(), first.round
        while (goes_on := self.goes_on(first, number, merits / unit)).any():
            merits, number = merits + goes_on * (pace + spread * luck()), number + 1
        return np.asarray(_wins(merits).mean(axis=-1))

    @abstractmethod
    def is_last_round(self, view: Any) -> bool:
        """Whether it is known to be, so that the network's chances are those of the game."""

    @abstractmethod
    def goes_on(self, view: Any, number: int, scores: Array) -> Array:
        """Whether another round follows this one, for each column of total scores."""

    @abstractmethod
    def share_left(self, view: Any) -> float:
        """Of the round."""

    @abstractmethod
    def merit_of_a_point(self, view: Any) -> int:
        """See `Positions.merits`."""

    @abstractmethod
    def round_spread(self, view: Any) -> float:
        """The standard deviation of one seat's merit in a round, among equals."""


def _wins(merits: Array) -> Array:
    best = merits == merits.max(axis=0)
    return np.asarray(best / best.sum(axis=0))


def _views(states: Iterable[State]) -> Iterator[Any]:
    """With the history of their own round alone."""
    this_round, since = 0, 0
    for state in states:
        if state.round != this_round:
            this_round, since = state.round, len(state.history)
        yield state.view(state.seat, since)
