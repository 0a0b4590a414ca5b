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
from games.state import State, normalise
from games.view import View

__all__ = ["decisions", "replay", "states"]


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


def states(record: Record, game: Game | None = None, *, copies: bool = False) -> Iterator[State]:
    """The game at its start and after each action. It may stop short of the end.

    Beware: it yields ONE object, which it keeps changing, so `list(states(record))` is the last
    position many times over. To keep them, pass `copies=True`, or use `decisions`.
    `game` is only needed for one that is not installed.
    """
    index = 0
    try:
        state = _start(record, game)
        yield state.copy() if copies else state
        for action in record.actions:
            state.apply(action)
            index += 1
            yield state.copy() if copies else state
    except (IllegalAction, _WrongShuffle) as error:
        raise IllegalRecord(str(error), index) from None


def decisions(record: Record, game: Game | None = None) -> Iterator[tuple[View, str]]:
    """Each choice that a player made: its view, which is safe to keep, and its action.

    Nobody chose an opening, a forced move or what a stand-in played, so those are left out.
    """
    opening = None
    for state, action in zip(states(record, game), [*record.actions, None], strict=True):
        if opening is None:
            rules = (game or registry.get(record.game)).under_rules(record.rules)
            opening = rules.opening_length(state.options)
        index = len(state.history)
        stands_in = any(each.seat == state.seat and each.action <= index for each in record.faults)
        is_chosen = index >= opening and not stands_in and len(legal := state.legal_actions()) > 1
        # If it is not legal, `states` says so next.
        if is_chosen and action is not None and (action := normalise(action)) in legal:
            yield state.view(state.seat), action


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
