"""A record, cut into the moments that a drawing shows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, TypeVar

from games.records import Record, states
from games.state import State
from games.view import View

GameView = TypeVar("GameView", bound=View)


@dataclass(frozen=True)
class Moment(Generic[GameView]):
    """The table at the start of a round, or just after a move."""

    number: int
    """How many moves have been played."""
    views: list[GameView]
    """By seat. A view's `history` holds only the move just played."""
    before: GameView | None
    """What the seat that has just moved saw as it decided. None at the start of a round."""
    scores: list[int]
    """By seat, as things stand."""
    is_over: bool
    """The game, or a round of it, has just ended."""

    @property
    def view(self) -> GameView:
        """One of the views, for reading what is public."""
        return self.views[0]


def moments(record: Record, last_round: Mapping[str, Any], since: int = 0) -> Iterator[Moment[Any]]:
    """The moments of a game, which may be unfinished. `last_round` is as in `Drawing`.

    Those with a `number` below `since` are left out.
    """
    rounds = [state.round for state in states(record)]
    before = ended = None
    for number, state in islice(enumerate(states(record)), max(since - 1, 0), None):
        if ended is not None:
            yield _moment(ended, number, before)
            before = ended = None
        if number >= since:
            yield _moment(state, number, before)
        if number == len(record.actions):
            return
        before = state.view(state.seat, since=number)
        if last_round and rounds[number + 1] != rounds[number]:
            # The move that ends a round also clears the table. To see the table as the round left
            # it, play that move on a copy for which it is the last round.
            ended = state.copy()
            ended.options = {**state.options, **last_round}
            ended.apply(record.actions[number])


def _moment(state: State, number: int, before: View | None) -> Moment[Any]:
    since = number if before is None else number - 1
    views = [state.view(seat, since) for seat in range(state.players)]
    return Moment(number, views, before, state.scores(), state.is_over)
