"""The geometry of a Reversi board, on bitboards."""

from functools import cache

__all__ = ["Grid", "cell_name", "grid_of", "row_and_column"]


def cell_name(row: int, column: int) -> str:
    """The action for `board[row][column]`: "a1" is the top left corner."""
    return f"{chr(ord('a') + column)}{row + 1}"


def row_and_column(action: str) -> tuple[int, int]:
    """The reverse of `cell_name`."""
    return int(action[1:]) - 1, ord(action[0]) - ord("a")


class Grid:
    """A cell is bit `row * stride + column`. Rows count from the top.

    Each row has a spare bit that is never set, so a shift cannot carry a line round the edge.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.stride = stride = size + 1
        self.names = {
            row * stride + column: cell_name(row, column)
            for row in range(size)
            for column in range(size)
        }
        """By the number of its bit, a cell's name."""
        self.bits = {name: 1 << position for position, name in self.names.items()}
        """By name, the bitboard of that one cell."""
        self.everything = sum(self.bits.values())
        self._shifts = (1, stride - 1, stride, stride + 1)

    def moves(self, own: int, rival: int) -> int:
        """The empty cells from which a line of `rival` discs leads to one of `own`."""
        beyond = 0
        for shift in self._shifts:
            run = own << shift & rival
            while run:
                run <<= shift
                beyond |= run
                run &= rival
            run = own >> shift & rival
            while run:
                run >>= shift
                beyond |= run
                run &= rival
        return beyond & (self.everything ^ own ^ rival)

    def flips(self, own: int, rival: int, disc: int) -> int:
        """The `rival` discs that a new `disc` turns over."""
        turned = 0
        for shift in self._shifts:
            run, cell = 0, disc << shift
            while cell & rival:
                run |= cell
                cell <<= shift
            if cell & own:
                turned |= run
            run, cell = 0, disc >> shift
            while cell & rival:
                run |= cell
                cell >>= shift
            if cell & own:
                turned |= run
        return turned


grid_of = cache(Grid)
