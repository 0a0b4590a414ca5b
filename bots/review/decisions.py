"""Which moves of a record were a bot's own decisions, and what it could see at each."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from games import Game, View, normalise
from games.records import Record, RecordError, decisions, states


@dataclass(frozen=True, eq=False)
class Played:
    """One game, and where the bot sat in it."""

    number: int
    """What the findings call it."""
    record: Record
    seats: Collection[int]


@dataclass(frozen=True, eq=False)
class Decision:
    game: Played
    index: int
    """Of its action in the record."""

    @property
    def played(self) -> str:
        return normalise(self.game.record.actions[self.index])


class WrongGame(ValueError):
    """A record that the rules do not allow."""

    def __init__(self, number: int, cause: RecordError) -> None:
        super().__init__(str(cause))
        self.number = number


def decisions_in(game: Game, played: Played) -> list[Decision]:
    """Not forced moves, nor an opening's, nor those of the stand-in after a fault."""
    try:
        views = (view for view, _ in decisions(played.record, game))
        return [Decision(played, len(view.history)) for view in views if view.seat in played.seats]
    except RecordError as error:
        raise WrongGame(played.number, error) from None


def views_at(game: Game, wanted: Iterable[Decision]) -> Iterator[View]:
    """For decisions in the order of play. Views are all that a judge is ever given.

    They are made as they are needed, since each holds its game's whole history.
    """
    for played, own in groupby(wanted, key=lambda decision: decision.game):
        positions = enumerate(states(played.record, game))
        for decision in own:
            state = next(state for index, state in positions if index == decision.index)
            yield state.view(state.seat)
