"""A record, and how a finished game becomes one."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import msgspec

from games.game import Game
from games.state import State

__all__ = ["FORMAT", "Fault", "FaultKind", "Record", "final_ranks", "record_of"]

FORMAT = 1

FaultKind = Literal["crash", "illegal", "timeout", "memory"]


class Fault(msgspec.Struct, frozen=True):
    seat: int
    action: int
    """The index of the action at which the bot failed. A stand-in plays from there on."""
    kind: FaultKind


class Record(msgspec.Struct, kw_only=True):
    """One game. The fields up to `actions` are enough to replay it."""

    format: int = FORMAT
    game: str
    rules: int
    players: int
    options: dict[str, Any] = {}
    shuffles: list[list[int | str]]
    """The outcome of each shuffle, first drawn first."""
    actions: list[str]
    """Every action, forced ones too."""
    match: str | int | None = None
    bots: list[str] = []
    """A label for each seat. Like `scores` and `ranks`, empty if the record does not say."""
    scores: list[int] = []
    ranks: list[int] = []
    """Places by seat, with faulted seats last."""
    faults: list[Fault] = []


def final_ranks(state: State, faults: Iterable[Fault]) -> list[int]:
    """Places by seat, where faulted seats share the last whatever their stand-ins scored."""
    ranks = state.ranks()
    faulted = {fault.seat for fault in faults}
    if not faulted:
        return ranks
    sound = sorted(place for seat, place in enumerate(ranks) if seat not in faulted)
    return [
        1 + (len(sound) if seat in faulted else sound.index(place))
        for seat, place in enumerate(ranks)
    ]


def record_of(
    game: Game,
    state: State,
    *,
    match: str | int | None = None,
    bots: Sequence[str] = (),
    faults: Sequence[Fault] = (),
) -> Record:
    """The record of a game so far. It has scores and ranks once the game is over."""
    return Record(
        game=game.name,
        rules=game.rules,
        players=state.players,
        options=state.options.copy(),
        shuffles=state.shuffles.copy(),
        actions=[move.action for move in state.history],
        match=match,
        bots=list(bots),
        scores=state.scores() if state.is_over else [],
        ranks=final_ranks(state, faults) if state.is_over else [],
        faults=list(faults),
    )
