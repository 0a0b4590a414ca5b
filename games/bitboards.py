"""Sets of cells held as the bits of an integer, which makes a board quick to copy and to search."""

from collections.abc import Sequence

__all__ = ["Board", "from_board", "positions", "to_board"]

Board = list[list[int | None]]
"""Rows from the top, whose cells are a seat or None."""


def positions(bits: int) -> list[int]:
    """The numbers of the bits that are set, ascending."""
    found = []
    while bits:
        lowest = bits & -bits
        found.append(lowest.bit_length() - 1)
        bits ^= lowest
    return found


def to_board(discs: Sequence[int], rows: int, columns: int, stride: int) -> Board:
    """The board on which a cell is bit `row * stride + column` of its seat's `discs`."""
    cells: list[int | None] = [None] * (rows * stride)
    for seat, bits in enumerate(discs):
        for position in positions(bits):
            cells[position] = seat
    return [cells[start : start + columns] for start in range(0, len(cells), stride)]


def from_board(board: Board, stride: int) -> list[int]:
    """The discs of two seats: the reverse of `to_board`."""
    discs = [0, 0]
    for row, cells in enumerate(board):
        for position, seat in enumerate(cells, row * stride):
            if seat is not None:
                discs[seat] |= 1 << position
    return discs
