"""The judge for any game: imagine what is hidden, and let a house bot play on in every seat.

House bots ship with their game and are trusted like its rules, so they run in this process.
"""

import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from types import FrameType
from typing import Any

import numpy as np

from bots import house, in_process
from games import Game, SetupError, State, View, normalise
from games.judging import Judge, rivals_beaten
from games.wire import encode_view

__all__ = ["CannotJudge", "PlayoutJudge", "why_no_judge"]

_Act = Callable[[View], object]

MOST_CANDIDATES = 24
# Where nothing is left to chance, this share of moves is random, or all playouts would be one.
_SLIPS = 0.15
# Where moves are sealed, more are, or the best action would be whatever outguesses the house bot.
_SLIPS_IF_SEALED = 0.4
# A long playout stops with the first round that ends after so many moves, and at last anywhere.
_ENOUGH_MOVES, _MOST_MOVES = 200, 1000
# Little, so that a bot which spends its clock is quick, but not so little that it panics.
_TIME_LEFT = 0.1
_TRIES_FOR_CHANCE = 6
_SECONDS_PER_LINE, _SECONDS_PER_LOAD = 3e-8, 3e-3


class CannotJudge(SetupError):
    """The game lacks what a review needs."""


def why_no_judge(game: Game) -> str:
    """Empty if the game can be judged."""
    if game.judge or game.view.sample is not View.sample:
        return ""
    return (
        f"{game.title} cannot be reviewed: its view has no sample(), so nothing can imagine how "
        "a game might go on. Its author can add that, or a judge."
    )


class PlayoutJudge(Judge):
    def __init__(self, game: Game) -> None:
        if why := why_no_judge(game):
            raise CannotJudge(why)
        super().__init__(game)

    def outcomes(
        self, view: Any, actions: Sequence[str], samples: int, rng: random.Random
    ) -> list[list[float]]:
        slips = _slips(view)
        shares: list[list[float]] = [[] for _ in actions]
        with _global_chance_restored():
            for _ in range(samples):
                world, seed = view.sample(rng), rng.getrandbits(32)
                for action, own in zip(actions, shares, strict=True):
                    state = world.copy()
                    state.step(action)
                    self._play_on(state, self._table(view.players), seed, slips)
                    own.append(rivals_beaten(state, view.seat))
        return shares

    def candidates(self, view: Any) -> list[str]:
        """Of very many, the house bot's choice and an even spread of the others."""
        legal: list[str] = view.legal_actions
        if len(legal) <= MOST_CANDIDATES:
            return list(legal)
        state = view.sample(random.Random(0))
        state.time_left = _TIME_LEFT
        with _global_chance_restored():
            self._seed(0)
            choice = _choice(self._load(), state, legal) or legal[0]
        others = [action for action in legal if action != choice]
        spread = np.linspace(0, len(others) - 1, MOST_CANDIDATES - 1).astype(int)
        return [choice, *(others[index] for index in spread)]

    def seconds_per_outcome(self, view: Any) -> float:
        """Counts the lines of Python in a playout, which, unlike a clock, come out the same."""
        slips = _slips(view)
        with _global_chance_restored():
            for _ in range(2):  # The first fills whatever caches the game has.
                state, table = view.sample(random.Random(0)), self._table(view.players)
                with _counting_lines() as lines:
                    self._play_on(state, table, 0, slips)
        loads = view.players if self._remembers else 0
        return 3e-5 + lines() * _SECONDS_PER_LINE + loads * _SECONDS_PER_LOAD

    def _play_on(self, state: State, table: Sequence[_Act], seed: int, slips: float) -> None:
        self._seed(seed)
        state.time_left = _TIME_LEFT
        draw = random.random
        for legal in _turns(state):
            action = None
            if len(legal) > 1 and not (slips and draw() < slips):
                action = _choice(table[state.seat], state, legal)
            state.step(action or legal[int(draw() * len(legal))])

    def _seed(self, seed: int) -> None:
        random.seed(seed)
        if self._uses_numpy:
            np.random.seed(seed)

    def _table(self, players: int) -> list[_Act]:
        if self._remembers:
            return [self._load() for _ in range(players)]
        return [self._shared] * players

    def _load(self) -> _Act:
        return in_process.load(house.submission(self.game, self._name)).act

    @cached_property
    def _name(self) -> str:
        """The starter that a game gets if it has none plays the first action: worse than chance."""
        name = house.yardstick(house.names(self.game))
        folder = self.game.house_folder
        is_own = name == "guide" or (folder and any(folder.glob("starter*")))
        return name if is_own else "random"

    @cached_property
    def _uses_numpy(self) -> bool:
        return any(
            b"numpy" in each for each in house.submission(self.game, self._name).files.values()
        )

    @cached_property
    def _shared(self) -> _Act:
        return self._load()

    @cached_property
    def _remembers(self) -> bool:
        """Whether one copy of the bot, in all seats and game after game, plays unlike new ones."""
        game, players = self.game, self.game.ladder_players
        for seed in range(4):
            start = game.start(players, game.ladder_options, bytes([seed]))
            used, new = start.copy(), start.copy()
            self._play_on(used, [self._shared] * players, seed, _SLIPS)
            self._play_on(new, [self._load() for _ in range(players)], seed, _SLIPS)
            if used.history != new.history:
                return True
        return False


def _turns(state: State) -> Iterator[list[str]]:
    """The legal actions at each move of a playout. The caller plays one."""
    this_round = state.round
    for moves in range(_MOST_MOVES):
        if state.is_over or (state.round != this_round and moves >= _ENOUGH_MOVES):
            return
        this_round = state.round
        yield state.legal_actions()


def _choice(act: _Act, state: State, legal: list[str]) -> str | None:
    """None if the bot fails, as one may that was never meant to join a game in the middle."""
    try:
        answer = act(state.view(state.seat))
    except Exception:
        return None
    if not isinstance(answer, str):
        return None
    if answer not in legal:
        answer = normalise(answer)
    return answer if answer in legal else None


def _slips(view: View) -> float:
    """Chance is left if the same random moves come to different ends in different samples."""
    ends = set()
    for seed in range(_TRIES_FOR_CHANCE):
        state, moves = view.sample(random.Random(seed)), random.Random(0)
        for legal in _turns(state):
            if state.sealed_moves(state.seat):
                return _SLIPS_IF_SEALED
            state.step(moves.choice(legal))
        ends.add(tuple(encode_view(state.view(seat)) for seat in range(view.players)))
        if len(ends) > 1:
            return 0
    return _SLIPS


@contextmanager
def _global_chance_restored() -> Iterator[None]:
    """Bots draw from the global generators, which the rest of the process must not find seeded."""
    usual, numpys = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(usual)
        np.random.set_state(numpys)


@contextmanager
def _counting_lines() -> Iterator[Callable[[], int]]:
    count = 0

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal count
        count += 1
        return trace

    usual = sys.gettrace()
    sys.settrace(trace)
    try:
        yield lambda: count
    finally:
        sys.settrace(usual)
