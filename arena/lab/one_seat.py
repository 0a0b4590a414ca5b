"""The Gymnasium environment."""

import os
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import gymnasium
import numpy as np
from numpy.random import mtrand
from numpy.typing import NDArray

import games
from arena.lab.episodes import Episodes, Observation
from arena.lab.loading import Act, Opponent
from bots.match import unique_labels
from games.records import Record


class OneSeatEnv(gymnasium.Env[Observation, Any]):
    def __init__(
        self, game: games.Game, opponents: Sequence[Opponent], options: Mapping[str, Any] | None
    ) -> None:
        if isinstance(opponents, str | os.PathLike):
            raise TypeError(f"`opponents` has a bot for each other seat, as in [{opponents!r}].")
        if len(opponents) + 1 not in game.players:
            raise games.SetupError(
                f"{game.title} is for {game.table_sizes} players. "
                f"The learner and {len(opponents)} opponent(s) make {len(opponents) + 1}."
            )
        self._episodes = Episodes(game, len(opponents) + 1, options)
        self._opponents: list[Callable[[Any], Any]] = [
            each if callable(each) else Act(game, each) for each in opponents
        ]
        names = (each.label if isinstance(each, Act) else "function" for each in self._opponents)
        self._labels = unique_labels([*names, "learner"])
        self._order: list[int] = []
        """For each seat, the index of its player. The learner's is the last."""
        self._seat = 0
        self.encoding = self._episodes.encoding
        self.observation_space = self._episodes.observation_space()
        self.action_space = self._episodes.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Seats are drawn afresh, unless `options` names the learner's: `{"seat": 0}`."""
        super().reset(seed=seed)
        episodes, wanted = self._episodes, (options or {}).get("seat")
        if wanted is not None and wanted not in range(episodes.players):
            raise ValueError(f"A seat is from 0 to {episodes.players - 1}, not {wanted!r}.")
        for _ in episodes.tries():
            self._seat = int(
                self.np_random.integers(episodes.players) if wanted is None else wanted
            )
            self._order = self.np_random.permutation(len(self._opponents)).tolist()
            self._order.insert(self._seat, len(self._opponents))
            self._luck = np.random.PCG64(self.np_random.integers(1 << 63))
            episodes.start(self.np_random)
            episodes.state.bots = self._order.copy()
            self._let_opponents_play()
            if not episodes.has_ended:
                break
        return episodes.observation(self._seat), episodes.info(self._seat)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episodes, seat = self._episodes, self._seat
        episodes.play_number(action)
        self._let_opponents_play()
        observation, info = episodes.observation(seat), episodes.info(seat)
        return observation, episodes.reward(seat), episodes.has_ended, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that sb3-contrib's `MaskablePPO` looks for."""
        return self.encoding.mask(self.view()).astype(bool)

    def view(self) -> games.View:
        """What a bot would be shown in the learner's seat."""
        return self._episodes.state.view(self._seat)

    def record(self) -> Record:
        """The game so far."""
        return self._episodes.record([self._labels[index] for index in self._order])

    def _let_opponents_play(self) -> None:
        episodes, state = self._episodes, self._episodes.state
        with _drawing_from(self._luck):
            while not episodes.has_ended and state.seat != self._seat:
                player = self._order[state.seat]
                try:
                    episodes.play(self._opponents[player](state.view(state.seat)))
                except Exception as error:
                    error.add_note(f"It was the turn of the opponent {self._labels[player]}.")
                    raise
            if state.is_over:
                for player, opponent in enumerate(self._opponents):
                    if isinstance(opponent, Act):
                        opponent.game_over(state.view(self._order.index(player)))


@contextmanager
def _drawing_from(luck: np.random.PCG64) -> Iterator[None]:
    """Bots draw from the global generators. Those follow the seed, and are then put back."""
    usual, usual_numpy = random.getstate(), mtrand.get_bit_generator()
    random.seed(luck.random_raw())
    mtrand.set_bit_generator(luck)
    try:
        yield
    finally:
        random.setstate(usual)
        mtrand.set_bit_generator(usual_numpy)
