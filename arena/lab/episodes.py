"""What both environments share: a table whose games are played by the numbers of actions."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

import games
from bots.match import limits_for
from games.encoding import LIMIT, encoding_of
from games.judging import rivals_beaten
from games.records import Record, record_of

Observation = dict[str, Any]

_MOST_DEALS = 1000


class Episodes:
    def __init__(self, game: games.Game, players: int, options: Mapping[str, Any] | None) -> None:
        self.game, self.players, self.options = game, players, game.setup(players, options)
        self.encoding = encoding_of(game, players, options)
        self.offender: int | None = None
        """The seat that ended this game by an illegal action."""
        self._state: games.State | None = None
        self._started = 0
        self._seconds = limits_for(game).time_ms / 1000

    def action_space(self) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(len(self.encoding.actions))

    def observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(-LIMIT, LIMIT, (self.encoding.size,), np.float32),
            action_mask=spaces.Box(0, 1, (len(self.encoding.actions),), np.int8),
        )

    @property
    def state(self) -> games.State:
        if self._state is None:
            raise ResetNeeded("There is no game yet. Call reset() first.")
        return self._state

    @property
    def has_ended(self) -> bool:
        return self.state.is_over or self.offender is not None

    def tries(self) -> Iterator[int]:
        """For dealing again, since an episode cannot be over before its first decision."""
        yield from range(_MOST_DEALS)
        raise games.SetupError(f"In {_MOST_DEALS} games, the learner never had a choice to make.")

    def start(self, rng: np.random.Generator) -> None:
        state = self._state = self.game.start(self.players, self.options, rng.bytes(16))
        state.game_number, state.time_left = self._started, self._seconds
        self._started += 1
        self.offender = None
        for action in self.game.opening_moves(state):
            state.step(action)
        self._play_forced_moves()

    def play(self, action: str) -> None:
        self.state.apply(action)
        self._play_forced_moves()

    def play_number(self, number: Any) -> None:
        """An illegal action loses the game, as in a match. One that does not exist is a mistake."""
        state, count = self.state, len(self.encoding.actions)
        if self.has_ended:
            raise ResetNeeded("The game is over. Call reset() for another.")
        value = np.asarray(number)
        if value.size != 1 or value.dtype.kind not in "iu" or not 0 <= value.item() < count:
            raise ValueError(f"An action is a whole number from 0 to {count - 1}, not {number!r}.")
        if action := self.encoding.choices(state.view(state.seat)).get(value.item()):
            self.play(action)
        else:
            self.offender = state.seat

    def _play_forced_moves(self) -> None:
        while len(legal := self.state.legal_actions()) == 1:
            self.state.step(legal[0])

    def observation(self, seat: int) -> Observation:
        view = self.state.view(seat)
        return {"observation": self.encoding.observe(view), "action_mask": self.encoding.mask(view)}

    def reward(self, seat: int) -> float:
        if self.offender is not None:
            return -1.0 if seat == self.offender else 0.0
        return 2 * rivals_beaten(self.state, seat) - 1 if self.state.is_over else 0.0

    def info(self, seat: int) -> dict[str, Any]:
        info: dict[str, Any] = {"seat": seat}
        if self.state.is_over:
            info |= {"score": self.state.scores()[seat], "rank": self.state.ranks()[seat]}
        elif seat == self.offender:
            info["illegal"] = True
        return info

    def record(self, labels: list[str]) -> Record:
        return record_of(self.game, self.state, bots=labels)
