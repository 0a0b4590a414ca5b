"""A board of square cells: its table, its picture, and what lies or is clicked on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from string import ascii_lowercase
from typing import Any

from games.drawing.base import Button
from games.drawing.props import FAINT, SEAT_COLOURS, disc
from games.drawing.scene import CENTRE, Piece, Place, Spot, Table
from games.drawing.shapes import Art, art, circle, path, rect, text

CELL = 40
"""Art is drawn for a cell of this size. The grid scales it to its own cells."""

_SPAN = 324
_RIM = 18
_DOT = art(circle(0, 0, 4.5, fill="#fff", opacity=0.5))


@dataclass(frozen=True)
class Grid:
    """Rows count from the top and columns from the left, both from 0. That corner is "a1"."""

    rows: int
    columns: int
    colours: tuple[str, ...] = ()
    """Of the seats' discs and name plates. By default, those that seats have in any game."""

    @property
    def cell(self) -> float:
        """The side of a cell."""
        return _SPAN / max(self.rows, self.columns)

    @property
    def size(self) -> tuple[float, float]:
        """The width and height, with the rim."""
        return self.columns * self.cell + 2 * _RIM, self.rows * self.cell + 2 * _RIM

    def table(self, cloth: str = "#24505c") -> Table:
        """A table that the board fills."""
        return Table(self.size, mat=None, cloth=cloth, colours=self.colours)

    def at(self, row: float, column: float) -> Place:
        """The middle of a cell."""
        corner = Place(CENTRE, _RIM, _RIM)
        return corner.shifted((column + 0.5) * self.cell, (row + 0.5) * self.cell)

    def name(self, row: int, column: int) -> str:
        return f"{_letters(column)}{row + 1}"

    def find(self, name: str) -> tuple[int, int]:
        """The row and column of the cell with that name."""
        if (cell := _cells(self).get(name)) is None:
            last = self.name(self.rows - 1, self.columns - 1)
            raise ValueError(f"{name!r} is not a cell of this grid, which goes from a1 to {last}.")
        return cell

    def board(self, colour: str = "#2e7d5b", coordinates: bool = True) -> Piece:
        """The empty board, below all other pieces."""
        return Piece("board", _board(self, colour, coordinates), Place(CENTRE, 0, 0), layer=-1)

    def piece(self, key: str, picture: Art, row: int, column: int, **fields: Any) -> Piece:
        """A piece that is scaled to its cell. `fields` are the others of a `Piece`."""
        return Piece(key, picture, self.at(row, column), round(self.cell / CELL, 3), **fields)

    def disc(self, seat: int) -> Art:
        colours = self.colours or SEAT_COLOURS
        return disc(colours[seat % len(colours)])

    def discs(self, board: Sequence[Sequence[int | None]]) -> Iterator[Piece]:
        """For rows of cells that hold a seat or None. A disc that changes seats turns over."""
        for row, cells in enumerate(board):
            for column, seat in enumerate(cells):
                if seat is not None:
                    key = f"disc {self.name(row, column)}"
                    yield self.piece(key, self.disc(seat), row, column, flips=True)

    def spot(self, row: int, column: int, preview: Art | None = None) -> Spot:
        """A cell to click, marked with a dot."""
        return Spot(
            self.at(row, column),
            self.cell,
            self.cell,
            self.name(row, column),
            mark=self.piece("", _DOT, row, column),
            preview=self.piece("", preview, row, column) if preview else None,
        )

    def button(self, action: str, seat: int, cell: tuple[int, int] | None = None) -> Button:
        """For putting a disc on a cell: by default, the one that the action names."""
        row, column = cell or self.find(action)
        return Button(action, action, clicks=[self.spot(row, column, self.disc(seat))])


def _letters(column: int) -> str:
    """As in a spreadsheet: a to z, then aa."""
    rest, last = divmod(column, len(ascii_lowercase))
    return (_letters(rest - 1) if rest else "") + ascii_lowercase[last]


@cache
def _cells(grid: Grid) -> dict[str, tuple[int, int]]:
    cells = ((row, column) for row in range(grid.rows) for column in range(grid.columns))
    return {grid.name(*cell): cell for cell in cells}


@cache
def _board(grid: Grid, colour: str, coordinates: bool) -> Art:
    width, height = grid.size
    across, down = width - 2 * _RIM, height - 2 * _RIM
    lines = [f"M{_RIM} {_RIM + row * grid.cell:.1f}h{across:.1f}" for row in range(1, grid.rows)]
    lines += [
        f"M{_RIM + step * grid.cell:.1f} {_RIM}v{down:.1f}" for step in range(1, grid.columns)
    ]
    names = [(_letters(step), grid.at(0, step).x, _RIM / 2) for step in range(grid.columns)]
    names += [(str(row + 1), _RIM / 2, grid.at(row, 0).y) for row in range(grid.rows)]
    return art(
        rect(0, 2, width, height, rx=10, fill="#000", opacity=0.35),
        rect(0, 0, width, height, rx=10, fill="#1b2426", stroke="#fff2"),
        rect(_RIM, _RIM, across, down, rx=2, fill=colour),
        path("".join(lines), stroke="#0007"),
        *(text(*name, size=10, fill=FAINT) for name in names if coordinates),
    )
