"""The lines that win on a board of some shape. A cell is bit `row * columns + column`."""

from functools import cache

from games import Options
from games.bitboards import positions

__all__ = ["Lines", "lines_for"]


class Lines:
    """Each line is a bitboard. Rows count from the top."""

    def __init__(self, rows: int, columns: int, length: int, wrap: bool) -> None:
        found = set()
        for row in range(rows):
            for column in range(columns):
                for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
                    cells = {(row + down * k, column + right * k) for k in range(length)}
                    if wrap:
                        cells = {(r, c % columns) for r, c in cells}
                    # A line that wraps round onto itself has too few cells.
                    if sum(r < rows and 0 <= c < columns for r, c in cells) == length:
                        found.add(sum(1 << r * columns + c for r, c in cells))
        self.all = tuple(sorted(found))
        through: list[list[int]] = [[] for _ in range(rows * columns)]
        for line in self.all:
            for cell in positions(line):
                through[cell].append(line)
        self.through = tuple(map(tuple, through))
        """By cell, the lines that it is part of."""


_lines = cache(Lines)


def lines_for(options: Options) -> Lines:
    return _lines(options["rows"], options["columns"], options["line"], options["wrap"])
