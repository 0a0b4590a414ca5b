"""What a drawing may say about its game. The defaults suit any game."""

import pkgutil
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic

import msgspec

from games.drawing import plain
from games.drawing.moment import GameView, Moment
from games.drawing.scene import Piece, Spot, Table
from games.game import Game
from games.view import SEALED, Move

_MOST_REVEALED = 6


class Button(msgspec.Struct, frozen=True):
    """How a person chooses one legal action."""

    action: str
    words: str
    group: str = ""  # buttons of one group stand in a row, after the group's name
    clicks: Sequence[Spot] = ()  # it is played by clicking these in turn, instead of by a button


def who(seat: int) -> str:
    """Stands for a seat in a sentence. The viewer puts in the player's name and colour."""
    return f"{{seat {seat}}}"


class Drawing(Generic[GameView]):
    """As it is, this writes each seat's view on its mat. Override what you can draw better."""

    last_round: ClassVar[Mapping[str, Any]] = {}
    """Options under which any round is the last. They let the viewer pause as a round ends."""
    knows_own_score: ClassVar[bool] = False
    """Whether a seat's running score follows from its own view, so that a person may be told it."""
    knows_all_scores: ClassVar[bool] = False
    """Whether every running score is public, as on most boards."""

    def table(self, start: Moment[GameView]) -> Table:
        return plain.table(start)

    def pieces(self, moment: Moment[GameView]) -> Iterable[Piece]:
        """All that lies on the table. Give `secret_of` to what rivals must not see."""
        return plain.pieces(moment)

    def target(self, view: GameView) -> str:
        """What the game is played to, for the line that counts the rounds. By default, options."""
        return plain.options(view)

    def words(self, moment: Moment[GameView], before: GameView) -> str:
        """The move just played, as a sentence. A seat from which it is sealed never reads this."""
        move = moment.view.history[-1]
        ending = f". Round {before.round + 1} is over" if moment.view.round != before.round else ""
        return f"{who(move.seat)} plays {move.action}{ending}"

    def sealed_words(self, view: GameView) -> str:
        """The move just played, for a seat from which it is sealed. `view` is that seat's."""
        move = view.history[-1]
        seen = "" if move.action == SEALED else f": {move.action}"
        return f"{who(move.seat)} makes a sealed move{seen}"

    def revealed_words(self, moves: Sequence[Move]) -> str:
        """Follows the words of a move that brings sealed ones to light."""
        told = [f"{who(move.seat)} played {move.action}" for move in moves[:_MOST_REVEALED]]
        rest = len(moves) - len(told)
        return "Revealed: " + ", ".join(told) + f" and {rest} more" * bool(rest)

    def sequel(self, moment: Moment[GameView]) -> str:
        """A sentence for what follows the move just played, if that needs a step of its own.

        `pieces` is then called a second time for the moment, with `before` as None.
        """
        return ""

    def aside(self, before: GameView) -> str:
        """A remark on the move that only its seat and spectators may read."""
        return ""

    def is_quiet(self, moment: Moment[GameView]) -> bool:
        """Whether the move just played is routine. A replay spends less time on those."""
        return False

    def score_parts(self, end: Moment[GameView], seat: int) -> dict[str, int]:
        """Named amounts that add up to the seat's final score."""
        return {}

    def buttons(self, view: GameView) -> list[Button]:
        """One for each of the view's legal actions."""
        return [Button(action, action.capitalize()) for action in view.legal_actions]


def drawing_of(game: Game) -> Drawing[Any]:
    kind: type[Drawing[Any]] = pkgutil.resolve_name(game.drawing) if game.drawing else Drawing
    return kind()
