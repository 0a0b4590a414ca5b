"""The lines that win on a board of some shape. A cell is bit `row * columns + column`."""

from functools import cache

from games import Options

__all__ = ["Lines", "lines_for"]


class Lines:
    """Each line is a bitboard. Rows count from the top."""

    def __init__(self, rows: int, columns: int, length: int, wrap: bool) -> None:
        found: dict[int, set[int]] = {}
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
            for column in range(columns):
                if not wrap and not 0 <= column + right * (length - 1) < columns:
                    continue
                top = {down * k * columns + (column + right * k) % columns for k in range(length)}
                if len(top) < length:
                    continue  # It has wrapped round onto itself.
                line = sum(1 << cell for cell in top)
                for shift in range(0, (rows - down * (length - 1)) * columns, columns):
                    found[line << shift] = {cell + shift for cell in top}
        self.all = tuple(found)
        through: list[list[int]] = [[] for _ in range(rows * columns)]
        for line, cells in found.items():
            for cell in cells:
                through[cell].append(line)
        self.through = tuple(map(tuple, through))
        """By cell, the lines that it is part of."""


_lines = cache(Lines)


def lines_for(options: Options) -> Lines:
    return _lines(options["rows"], options["columns"], options["line"], options["wrap"])
