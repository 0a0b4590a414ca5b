"""Plays a record through the rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from games import registry
from games.dealing import Item
from games.errors import IllegalAction, SetupError, quote
from games.game import Game
from games.records.errors import IllegalRecord, MalformedRecord
from games.records.record import FORMAT, Record, final_ranks
from games.state import State

__all__ = ["replay", "states"]


class _WrongShuffle(Exception):
    pass


class _RecordedDealer:
    def __init__(self, shuffles: Sequence[list[Any]]) -> None:
        self._shuffles = shuffles

    def deal(self, items: Sequence[Item], count: int, number: int, name: str) -> list[Item]:
        if number >= len(self._shuffles):
            raise _WrongShuffle(f"Shuffle {number} is missing.")
        drawn = self._shuffles[number]
        if len(drawn) != count:
            raise _WrongShuffle(f"Shuffle {number} must have {count} items, not {len(drawn)}.")
        for extra in Counter(drawn) - Counter(items):
            raise _WrongShuffle(f"Shuffle {number} has {quote(extra)}, which was not left to draw.")
        return drawn.copy()


def states(record: Record, game: Game | None = None) -> Iterator[State]:
    """The game at its start and after each action. It may stop short of the end.

    The same state is yielded each time, so `copy()` any that you keep. `game` is only
    needed for one that is not installed.
    """
    index = 0
    try:
        state = _start(record, game)
        yield state
        for action in record.actions:
            state.apply(action)
            index += 1
            yield state
    except (IllegalAction, _WrongShuffle) as error:
        raise IllegalRecord(str(error), index) from None


def replay(record: Record, game: Game | None = None) -> State:
    """The finished game. Raises a `RecordError` unless the whole record is right.

    `final_ranks(state, record.faults)` gives the places with faults taken into account.
    """
    *_, state = states(record, game)
    end = len(record.actions)
    if not state.is_over:
        raise IllegalRecord(f"The record stops while seat {state.seat} has yet to act.", end)
    if len(record.shuffles) > len(state.shuffles):
        raise IllegalRecord(f"Shuffle {len(state.shuffles)} is never used.", end)
    for name, stated, true in (
        ("scores", record.scores, state.scores()),
        ("ranks", record.ranks, final_ranks(state, record.faults)),
    ):
        if stated and stated != true:
            raise IllegalRecord(f"The {name} are {true}, but the record has {quote(stated)}.", end)
    return state


def _start(record: Record, game: Game | None) -> State:
    if record.format != FORMAT:
        raise MalformedRecord(f"The record has format {quote(record.format)}, not {FORMAT}.")
    try:
        game = (game or registry.get(record.game)).under_rules(record.rules)
        options = game.setup(record.players, game.recorded_options(record.options))
    except SetupError as error:
        raise MalformedRecord(str(error)) from None
    if record.bots and len(record.bots) != record.players:
        raise MalformedRecord(f"The record has {len(record.bots)} bots for {record.players} seats.")
    for fault in record.faults:
        if not (0 <= fault.seat < record.players and 0 <= fault.action <= len(record.actions)):
            raise MalformedRecord("A fault names a seat or an action that the game does not have.")
    return game.start(record.players, options, _RecordedDealer(record.shuffles))
