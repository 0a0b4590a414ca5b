"""A record, cut into the moments that a drawing shows."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Generic, TypeVar

from games import registry
from games.game import Game
from games.records import Record, states
from games.state import State
from games.view import Move, View

GameView = TypeVar("GameView", bound=View)

_Sealed = list[set[int]]
"""By seat, the positions in the history that it may not know."""


@dataclass(frozen=True)
class Moment(Generic[GameView]):
    """The table at the start of a round, or just after a move.

    A game with sealed moves is drawn anew for each watcher, with every move as that one knows it.
    """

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
    history: Sequence[Move] = ()
    """Every move so far."""
    is_opening: bool = False
    """The move just played, or at the start the first, belongs to a random opening."""
    watcher: int | None = None
    """The seat for which it is drawn. None for a spectator, and in a game without sealed moves."""
    withheld: Collection[int] = ()
    """The positions in `history` of the moves that are kept from the watcher."""
    sealed: Sequence[Move] = ()
    """The moves that are kept from some seat. Those kept from the watcher have the action "?"."""
    revealed: Sequence[Move] = ()
    """The earlier moves that the move just played has brought to light."""

    @property
    def view(self) -> GameView:
        """One of the views, for reading what is public."""
        return self.views[self.watcher or 0]

    @property
    def is_sealed(self) -> bool:
        """Whether the move just played is kept from the watcher."""
        return self.before is not None and self.number - 1 in self.withheld


def has_sealed_moves(game: Game) -> bool:
    return game.state.sealed_moves is not State.sealed_moves


def moments(
    record: Record,
    last_round: Mapping[str, Any],
    since: int = 0,
    watcher: int | None = None,
    game: Game | None = None,
) -> Iterator[Moment[Any]]:
    """The moments of a game, which may be unfinished. `last_round` is as in `Drawing`.

    Those with a `number` below `since` are left out. `game` is for one that is not installed.
    """
    rounds = [state.round for state in states(record, game)]
    game = (game or registry.get(record.game)).under_rules(record.rules)
    opening = game.opening_length(game.recorded_options(record.options))
    seals = has_sealed_moves(game)
    before = ended = None
    sealed: _Sealed = []

    def moment(table: State, earlier: _Sealed) -> Moment[Any]:
        # An opening stops short of a move that would end the game.
        is_opening = max(number, 1) <= opening and not state.is_over
        first = number if before is None else number - 1
        views = [table.view(seat, first) for seat in range(table.players)]
        history = (
            state.history_seen_by(watcher) if seals and watcher is not None else state.history[:]
        )
        found = Moment(number, views, before, table.scores(), table.is_over, history, is_opening)
        return _as_known(found, watcher, earlier, sealed) if seals else found

    for number, state in islice(enumerate(states(record, game)), max(since - 1, 0), None):
        earlier, sealed = sealed, _sealed(state) if seals else []
        if ended is not None:
            yield moment(ended, earlier)
            before, ended, earlier = None, None, sealed
        if number >= since:
            yield moment(state, earlier)
        if number == len(record.actions):
            return
        before = state.view(state.seat, since=number)
        if last_round and rounds[number + 1] != rounds[number]:
            # The move that ends a round also clears the table. To see the table as the round left
            # it, play that move on a copy for which it is the last round.
            ended = state.copy()
            ended.options = {**state.options, **last_round}
            ended.apply(record.actions[number])


def _sealed(state: State) -> _Sealed:
    return [
        {index for index in state.sealed_moves(seat) if state.history[index].seat != seat}
        for seat in range(state.players)
    ]


def _as_known(
    moment: Moment[Any], watcher: int | None, earlier: _Sealed, now: _Sealed
) -> Moment[Any]:
    """No history in it tells more than the watcher knows, or less."""
    known = moment.history
    for view in moment.views:
        view.history = known[-1:] if moment.before else []
    sealed = set().union(*now)
    revealed = set().union(*earlier) - sealed
    if watcher is not None and earlier:
        revealed |= earlier[watcher] - now[watcher]
    return replace(
        moment,
        watcher=watcher,
        withheld=() if watcher is None else now[watcher],
        sealed=[known[index] for index in sorted(sealed)],
        revealed=[known[index] for index in sorted(revealed)],
    )
