"""One game in progress: the part of the rules that every game writes for itself."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Self

from games.dealing import Dealer, Item, RandomSource, SeededDealer
from games.errors import IllegalAction, quote
from games.options import Options
from games.view import SEALED, Move, View

__all__ = ["State", "normalise", "rank"]

_Common = tuple[
    int, int, Options, list[str], list[Any], int, int, list[int] | None, float, int, list[int]
]


def normalise(answer: str) -> str:
    """An answer as the rules spell it: in lower case, with single spaces."""
    return " ".join(answer.lower().split())


def rank(scores: Sequence[int], lower_is_better: bool) -> list[int]:
    """Places from 1, by seat. Equal scores share one: 1, 1, 3."""
    order = sorted(scores, reverse=not lower_is_better)
    return [order.index(score) + 1 for score in scores]


class State(ABC):
    """A whole game, secrets included. Bots only ever get one from `View.sample`."""

    lower_is_better: ClassVar[bool] = False

    def __init__(self, players: int, options: Options, dealer: Dealer) -> None:
        self.players = players
        self.options = options
        self._list_options = [name for name, value in options.items() if type(value) is list]
        self.dealer = dealer
        self.seat = 0
        """The seat that decides next."""
        self.is_over = False
        self.round = 0
        """Counted from 0. Each round gives the bots a fresh allowance of CPU time."""
        self.history: list[Any] = []
        """A `Move` for each action so far, as it was really played."""
        self.shuffles: list[list[Any]] = []
        """The outcome of each shuffle so far."""
        # The rules ignore these three. Whoever runs the match sets them, for the views.
        self.time_left = 0.5
        self.game_number = 0
        self.bots = list(range(players))

    @abstractmethod
    def legal_actions(self) -> list[str]:
        """A new list of what `seat` may do, in lower case. Empty once the game is over."""

    @abstractmethod
    def step(self, action: str) -> None:
        """Play an action that is known to be legal, and add it to `history`."""

    @abstractmethod
    def scores(self) -> list[int]:
        """By seat: final once the game is over, and until then as things stand."""

    @abstractmethod
    def view(self, seat: int, since: int = 0) -> View:
        """What `seat` may know, leaving the first `since` moves out of its history."""

    @abstractmethod
    def hidden(self, seat: int) -> Sequence[int]:
        """The positions in the latest shuffle that `seat` has not seen."""

    @abstractmethod
    def is_consistent(self) -> bool:
        """Whether every piece is accounted for. The conformance kit asks after each action."""

    def sealed_moves(self, seat: int) -> Sequence[int]:
        """The positions in `history` of the moves that `seat` may not know as things stand.

        Its own moves are never kept from it, so they may be listed too.
        """
        return ()

    def seen_as(self, move: Any, seat: int) -> Move:
        """What `seat` observes of a move that is sealed from it. By default, only who made it."""
        return Move(move.seat, SEALED)

    def history_seen_by(self, seat: int, since: int = 0) -> list[Any]:
        """The history as `seat` knows it, without the first `since` moves."""
        moves = self.history[since:]
        for index in self.sealed_moves(seat):
            if index >= since and self.history[index].seat != seat:
                moves[index - since] = self.seen_as(self.history[index], seat)
        return moves

    def stand_in(self) -> str:
        """The action played for a seat whose bot has faulted."""
        return self.legal_actions()[0]

    def apply(self, action: str) -> None:
        """Play an action for `seat`, or raise `IllegalAction` and change nothing."""
        legal = self.legal_actions()
        if action not in legal:
            if self.is_over:
                raise IllegalAction(f"{quote(action)} comes after the end of the game.")
            if not isinstance(action, str) or normalise(action) not in legal:
                raise IllegalAction(
                    f"{quote(action)} is not legal for seat {self.seat}, "
                    f"which may play: {', '.join(legal)}."
                )
            action = normalise(action)
        self.step(action)

    def ranks(self) -> list[int]:
        """Places by seat. 1 is best, and equal scores share a place."""
        return rank(self.scores(), self.lower_is_better)

    def copy(self) -> Self:
        """An independent game with the same future. Extend it to copy what `step` changes."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.history = self.history.copy()
        twin.shuffles = self.shuffles.copy()
        return twin

    def shuffle(
        self, items: Sequence[Item], count: int | None = None, name: str = ""
    ) -> list[Item]:
        """Draw `count` of the items, or all, and note the outcome for the record.

        Games on one deal draw alike in shuffles of the same `name`, by default their number.
        """
        number = len(self.shuffles)
        count = len(items) if count is None else count
        drawn = self.dealer.deal(items, count, number, name or str(number))
        self.shuffles.append(drawn)
        return drawn.copy()

    def common(self, seat: int, since: int) -> _Common:
        """The fields that every view starts with: `MyView(*self.common(seat, since), ...)`."""
        options = self.options.copy()
        for name in self._list_options:
            options[name] = options[name].copy()
        return (
            seat,
            self.players,
            options,
            self.legal_actions() if seat == self.seat else [],
            self.history_seen_by(seat, since),
            self.seat,
            self.round,
            self.scores() if self.is_over else None,
            self.time_left,
            self.game_number,
            self.bots.copy(),
        )

    def _uncopied_common(self, legal: list[str], since: int) -> _Common:
        """`common` for the seat to move, in a game with no sealed moves. Nothing is copied."""
        return (
            self.seat,
            self.players,
            self.options,
            legal,
            self.history[since:],
            self.seat,
            self.round,
            None,
            self.time_left,
            self.game_number,
            self.bots,
        )

    @classmethod
    def resumed(cls, view: View, rng: RandomSource | None) -> Self:
        """The start of `View.sample`: a state with only the fields that every game has."""
        state = object.__new__(cls)
        State.__init__(state, view.players, view.options.copy(), SeededDealer.drawn_from(rng))
        state.seat = view.to_move
        state.is_over = view.scores is not None
        state.round = view.round
        state.history = list(view.history)
        state.time_left = view.time_left
        state.game_number = view.game_number
        state.bots = view.bots.copy()
        return state
