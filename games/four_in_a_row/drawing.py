"""Four in a Row in an upright frame: discs fall behind it, and the winning line lights up."""

from collections.abc import Iterator
from functools import cache

from games.drawing import (
    CENTRE,
    CHALK,
    GOLD,
    Art,
    Button,
    Drawing,
    Grid,
    Moment,
    Piece,
    Place,
    Spot,
    Table,
    art,
    circle,
    path,
    rect,
    ring,
    text,
    who,
)
from games.four_in_a_row.state import View

_COLOURS = ("#f2564d", "#ffd23f")
_FRAME, _FRAME_EDGE, _HOLE = "#2465d6", "#17469c", "#0f1d33"
_LAST = art(circle(0, 0, 4.5, fill="#14201c", opacity=0.6))
_WINNING = art(circle(0, 0, 18, fill="none", stroke="#fff6", stroke_width=5), ring(CHALK, 17))
_ARROW = art(path("M-6-3 0 3 6-3", fill="none", stroke=CHALK, stroke_width=2, opacity=0.8))
_DISC_LAYER, _FRAME_LAYER, _MARK_LAYER = 1, 2, 3


class FourInARowDrawing(Drawing[View]):
    knows_all_scores = True

    def table(self, start: Moment[View]) -> Table:
        return _grid(start.view).table(cloth="#1f3346")

    def pieces(self, moment: Moment[View]) -> Iterator[Piece]:
        view, corner = moment.view, Place(CENTRE, 0, 0)
        grid = _grid(view)
        yield Piece("back", _back(grid), corner)
        yield Piece("frame", _frame(grid, view.options["wrap"]), corner, layer=_FRAME_LAYER)
        for row, cells in enumerate(view.board):
            for column, seat in enumerate(cells):
                if seat is not None:
                    yield _disc(grid, seat, row, column)
        if moment.before is not None:
            column = int(view.history[-1].action)
            row, key = _landing(moment.before, column), f"last {moment.number}"
            yield grid.piece(key, _LAST, row, column, layer=_MARK_LAYER, delay=1)
        for row, column in view.winning_cells if moment.is_over else ():
            key = f"line {row} {column}"
            yield grid.piece(key, _WINNING, row, column, layer=_MARK_LAYER, delay=1)

    def target(self, view: View) -> str:
        wrap = ", also across the edges" * view.options["wrap"]
        return f"{view.options['line']} in a line win{wrap}"

    def words(self, moment: Moment[View], before: View) -> str:
        told = f"{who(before.seat)} drops a disc in column {moment.view.history[-1].action}"
        if not moment.is_over:
            return told
        return told + (", making a line" if any(moment.scores) else ", filling the board")

    def buttons(self, view: View) -> list[Button]:
        grid = _grid(view)
        return [
            Button(action, f"Column {action}", clicks=[_column(grid, view, int(action))])
            for action in view.legal_actions
        ]


def _grid(view: View) -> Grid:
    return Grid(view.options["rows"], view.options["columns"], _COLOURS)


@cache
def _disc(grid: Grid, seat: int, row: int, column: int) -> Piece:
    key, top = f"disc {row} {column}", grid.at(-0.5, column)
    return grid.piece(
        key, grid.disc(seat), row, column, layer=_DISC_LAYER, comes_from=top, falls=True
    )


def _landing(view: View, column: int) -> int:
    return sum(cells[column] is None for cells in view.board) - 1


def _column(grid: Grid, view: View, column: int) -> Spot:
    """A click anywhere in it drops the disc."""
    middle, height = grid.at((grid.rows - 1) / 2, column), grid.size[1]
    return Spot(
        middle,
        grid.cell,
        height,
        mark=Piece("", _ARROW, Place(CENTRE, middle.x, 6)),
        preview=grid.piece("", grid.disc(view.seat), _landing(view, column), column),
    )


@cache
def _back(grid: Grid) -> Art:
    width, height = grid.size
    return art(
        rect(10, 15, width - 20, height - 13, rx=10, fill="#000", opacity=0.35),
        rect(14, 16, width - 28, height - 28, fill=_HOLE),
    )


@cache
def _frame(grid: Grid, wraps: bool) -> Art:
    """One shape with a hole for each cell, so that a falling disc shows through them."""
    width, height = grid.size
    radius = round(0.395 * grid.cell, 1)
    half = f"a{radius} {radius} 0 1 0"
    holes = "".join(
        f"M{at.x - radius:.1f} {at.y}{half} {2 * radius} 0{half} {-2 * radius} 0Z"
        for at in (grid.at(row, step) for row in range(grid.rows) for step in range(grid.columns))
    )
    across, down = f"{width - 40:.1f}", f"{height - 33:.1f}"
    outline = (
        f"M20 13h{across}q10 0 10 10v{down}q0 10-10 10h-{across}q-10 0-10-10v-{down}q0-10 10-10Z"
    )
    joins = "".join(
        f"M7 {y - 4}l-4 4 4 4M{width - 7:.1f} {y - 4}l4 4-4 4"
        for y in (round(grid.at(row, 0).y) for row in range(grid.rows if wraps else 0))
    )
    return art(
        path(
            outline + holes, fill=_FRAME, fill_rule="evenodd", stroke=_FRAME_EDGE, stroke_width=1.6
        ),
        path(joins or "M0 0", fill="none", stroke=GOLD, stroke_width=1.6),
        *(
            text(column, grid.at(0, column).x, height - 10, size=11, bold=True, fill=CHALK)
            for column in range(grid.columns)
        ),
    )
