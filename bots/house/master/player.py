"""How the master chooses: by its network's liking, and in a close call by looking ahead too."""

import random
import time
from collections import defaultdict
from typing import Protocol

import numpy as np

from games import View

from .lookahead import Features, Positions, look_ahead, spelled
from .network import Array, Network, Outputs, softmax

AIMS = np.array([1, 0.3], np.float32)
"""How it weighs winning against the share of rivals beaten, which is what ratings count."""
_MOST_ACTIONS = 4
_TRUST_IN_LIKINGS = 0.003
_SPARE_SECONDS = 0.1


class Search(Protocol):
    HORIZON: int
    FUTURES: int
    LEAST_CHANCE: float
    """An action that the network likes less than this is never tried."""
    WORK: int
    """For a round, as `Metered` counts it."""


class Metered(Network):
    """Counts the positions that it is shown, and for each call as many as take the same time."""

    work = 0

    def __call__(self, features: Array) -> Outputs:
        self.work += 100 + features.shape[1]
        return super().__call__(features)


class Player:
    """Its effort is counted in positions, not by a clock, so that a seed repeats its games."""

    def __init__(
        self, network: Metered, positions: type[Positions], features: Features, search: Search
    ) -> None:
        self._network, self._positions, self._features = network, positions, features
        self._search = search
        self._round, self._moves = (-1, -1), 0
        self._longest_look = 0.0

    def act(self, view: View) -> str:
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        if self._round != (view.game_number, view.round) or len(view.history) < self._moves:
            self._network.work, self._longest_look = 0, 0.0
        self._round, self._moves = (view.game_number, view.round), len(view.history)

        at = self._positions([view])
        at.is_master[view.seat] = True
        liked = self._liked(at)
        if len(liked) == 1 or view.time_left < _SPARE_SECONDS + 2 * self._longest_look:
            return liked[0][0]
        began = time.process_time()
        action = self._best(at, *zip(*liked, strict=True))
        self._longest_look = max(self._longest_look, time.process_time() - began)
        return action

    def _liked(self, at: Positions) -> list[tuple[str, float]]:
        """The favourite, then its challengers. Their bar rises as the round's effort runs out."""
        inputs, allowed = self._features.observe(at)
        chances = softmax(self._network(inputs).likings, allowed)[:, 0]
        search = self._search
        bar = 0.5 * search.LEAST_CHANCE ** (1 - min(self._network.work / search.WORK, 1))
        slots = np.flatnonzero(chances >= min(bar, chances.max()))
        by_action = defaultdict[str, float](float)
        for action, chance in zip(spelled(at, slots), chances[slots], strict=True):
            by_action[action] += chance
        return sorted(by_action.items(), key=lambda liking: -liking[1])[:_MOST_ACTIONS]

    def _best(self, at: Positions, actions: tuple[str, ...], chances: tuple[float, ...]) -> str:
        search, rng = self._search, np.random.default_rng(random.getrandbits(64))
        found = look_ahead(
            self._network, self._features, at, actions, search.FUTURES, search.HORIZON, rng
        )
        worth: Array = AIMS @ found.mean(axis=-1) + _TRUST_IN_LIKINGS * np.log(chances)
        return actions[worth.argmax()]
