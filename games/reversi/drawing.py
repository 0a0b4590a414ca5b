"""Reversi on a green board: the enclosed discs turn over in a wave from the one just played."""

from collections.abc import Iterator

from games.drawing import (
    Button,
    Drawing,
    Grid,
    Moment,
    Piece,
    Table,
    art,
    circle,
    counted,
    who,
)
from games.reversi.state import PASS, View

_COLOURS = ("#20242b", "#f7f4ea")
_LAST = art(circle(0, 0, 4, fill="#f2564d"))
_LONGEST_WAVE = 0.7


class ReversiDrawing(Drawing[View]):
    knows_all_scores = True

    def table(self, start: Moment[View]) -> Table:
        return _grid(start.view).table(cloth="#39505a")

    def pieces(self, moment: Moment[View]) -> Iterator[Piece]:
        view, grid = moment.view, _grid(moment.view)
        action = view.history[-1].action if moment.before else PASS
        played = None if action == PASS else grid.find(action)
        yield grid.board("#2c8a5c")
        for row, cells in enumerate(view.board):
            for column, seat in enumerate(cells):
                if seat is not None:
                    away = max(abs(row - played[0]), abs(column - played[1])) if played else 0
                    key, delay = f"disc {grid.name(row, column)}", min(0.15 * away, _LONGEST_WAVE)
                    yield grid.piece(
                        key, grid.disc(seat), row, column, flips=True, delay=round(delay, 2)
                    )
        if played:
            yield grid.piece(f"last {action}", _LAST, *played, layer=1)

    def target(self, view: View) -> str:
        return "the most discs win"

    def words(self, moment: Moment[View], before: View) -> str:
        seat, action = before.seat, moment.view.history[-1].action
        if action == PASS:
            return f"{who(seat)} has no move, and passes"
        turned = moment.scores[seat] - sum(cells.count(seat) for cells in before.board) - 1
        return f"{who(seat)} plays {action}, turning {counted(turned, 'disc')}"

    def buttons(self, view: View) -> list[Button]:
        grid = _grid(view)
        return [
            Button(PASS, "Pass") if action == PASS else grid.button(action, view.seat)
            for action in view.legal_actions
        ]


def _grid(view: View) -> Grid:
    return Grid(view.options["size"], view.options["size"], _COLOURS)
