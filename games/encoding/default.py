"""An encoding for any game, from what turns up in random play.

Trained models rest on it. It must come out the same in every process, on every Python and in every
release, so nothing here may depend on `hash`, on `random` or on a clock.
"""

import hashlib
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from games.encoding.base import Encoding
from games.game import Game
from games.view import View

# The survey is made as a bot loads, on its clock.
_MOST_VIEWS, _MOST_FACTS = 2000, 300_000
_MOST_FEATURES = _MOST_ACTIONS = 4096
_MOVES_RECALLED = 4
_FEW_VALUES = 16
_AMOUNT = "amount"

_Fact = tuple[str, str]
"""A place in a view, such as `board.2.0`, and either `_AMOUNT` or the value that is there."""


class DefaultEncoding(Encoding):
    """Each number in a view, scaled, and a flag for each value of a field that has few."""

    def list_actions(self) -> list[str]:
        spare = [f"other {number}" for number in range(self._survey.widest_choice)]
        return [*self._survey.actions, *spare]

    def choices(self, view: View) -> dict[int, str]:
        """Actions that the survey never met take the spare numbers, in alphabetical order."""
        if type(self).list_actions is not DefaultEncoding.list_actions:
            return super().choices(view)
        known = self._survey.actions
        found = {known[action]: action for action in view.legal_actions if action in known}
        others = sorted(action for action in view.legal_actions if action not in known)
        return found | dict(zip(range(len(known), len(self.actions)), others, strict=False))

    def features(self, view: View) -> ArrayLike:
        columns = self._survey.columns
        numbers = np.zeros(len(columns), np.float32)
        for fact, amount in _facts(self.game, view).items():
            if fact in columns:
                column, scale = columns[fact]
                numbers[column] = amount / scale
        return numbers

    @cached_property
    def _survey(self) -> "_Survey":
        return _Survey(self)


class _Survey:
    def __init__(self, table: Encoding) -> None:
        actions, facts = Counter[str](), Counter[_Fact]()
        largest: dict[_Fact, float] = {}
        self.widest_choice, work = 1, 0
        for view in itertools.islice(_random_views(table), _MOST_VIEWS):
            actions.update(view.legal_actions)
            self.widest_choice = max(self.widest_choice, len(view.legal_actions))
            found = _facts(table.game, view)
            facts.update(found.keys())
            for fact, amount in found.items():
                if abs(amount) > largest.get(fact, 1):
                    largest[fact] = abs(amount)
            if (work := work + len(found)) > _MOST_FACTS:
                break
        self.actions = {each: n for n, each in enumerate(_commonest(actions, _MOST_ACTIONS))}
        # A flag for each score or sum of money would tell a model little, and be seldom seen.
        values = Counter(place for place, value in facts if value != _AMOUNT)
        for place, value in list(facts):
            if value != _AMOUNT and values[place] > _FEW_VALUES and (place, _AMOUNT) in facts:
                del facts[place, value]
        kept = _commonest(facts, _MOST_FEATURES)
        self.columns = {fact: (n, largest.get(fact, 1)) for n, fact in enumerate(kept)}


def _commonest(counts: Counter[Any], most: int) -> list[Any]:
    return sorted(sorted(counts, key=lambda each: (-counts[each], each))[:most])


def _random_views(table: Encoding) -> Iterator[View]:
    for number in itertools.count():
        state = table.game.start(table.players, table.options, b"survey %d" % number)
        while True:
            played = len(state.history)
            yield state.view(state.seat, max(0, played - _MOVES_RECALLED))
            if state.is_over:
                break
            legal = sorted(state.legal_actions())
            lot = int.from_bytes(hashlib.shake_256(b"%d %d" % (number, played)).digest(4))
            state.step(legal[lot % len(legal)])


def _facts(game: Game, view: View) -> dict[_Fact, float]:
    facts: dict[_Fact, float] = defaultdict(float)
    for name in ("seat", "round", *game.own_fields):
        plain = msgspec.to_builtins(getattr(view, name), enc_hook=str, order="deterministic")
        _note(facts, name, plain)
    for age, move in enumerate(view.history[-_MOVES_RECALLED:][::-1]):
        _note(facts, f"history.{age}.seat", (move.seat - view.seat) % view.players)
        _note(facts, f"history.{age}.action", move.action)
    return facts


def _note(facts: dict[_Fact, float], place: str, value: object) -> None:
    if isinstance(value, dict):
        for key, item in value.items():
            _note(facts, f"{place}.{key}", item)
    elif isinstance(value, list | tuple):
        facts[f"{place}.length", _AMOUNT] = len(value)
        for index, item in enumerate(value):
            _note(facts, f"{place}.{index}", item)
            # In a hand of cards, what is there matters more than where.
            if item is None or isinstance(item, int | str):
                facts[f"{place}.count", f"={item}"] += 1
    elif isinstance(value, float):
        facts[place, _AMOUNT] = value if math.isfinite(value) else 0
    else:
        facts[place, f"={value}"] = 1
        # A larger one is a bitboard or the like, and no amount.
        if type(value) is int and value.bit_length() < 64:
            facts[place, _AMOUNT] = value
