"""What a drawing may say about its game. The defaults suit any game."""

import pkgutil
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic

import msgspec

from games.drawing import plain
from games.drawing.moment import GameView, Moment
from games.drawing.scene import Piece, Table
from games.game import Game


class Button(msgspec.Struct, frozen=True):
    """How a person chooses one legal action."""

    action: str
    words: str
    group: str = ""  # buttons of one group stand in a row, after the group's name


def who(seat: int) -> str:
    """Stands for a seat in a sentence. The viewer puts in the player's name and colour."""
    return f"{{seat {seat}}}"


class Drawing(Generic[GameView]):
    """As it is, this writes each seat's view on its mat. Override what you can draw better."""

    last_round: ClassVar[Mapping[str, Any]] = {}
    """Options under which any round is the last. They let the viewer pause as a round ends."""
    knows_own_score: ClassVar[bool] = False
    """Whether a seat's running score follows from its own view, so that a person may be told it."""

    def table(self, start: Moment[GameView]) -> Table:
        return plain.table(start)

    def pieces(self, moment: Moment[GameView]) -> Iterable[Piece]:
        """All that lies on the table. Give `secret_of` to what rivals must not see."""
        return plain.pieces(moment)

    def target(self, view: GameView) -> str:
        """What the game is played to, for the line that counts the rounds. By default, options."""
        return plain.options(view)

    def words(self, moment: Moment[GameView], before: GameView) -> str:
        """The move just played, as a sentence that every seat may read."""
        move = moment.view.history[-1]
        ending = f". Round {before.round + 1} is over" if moment.view.round != before.round else ""
        return f"{who(move.seat)} plays {move.action}{ending}"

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
