"""The rules of Four in a Row, and what a seat sees of them."""

from collections.abc import Sequence
from typing import Self

import games
from games import Move
from games.bitboards import Board, from_board, positions, to_board
from games.four_in_a_row.lines import lines_for

__all__ = ["State", "View"]


class View(games.View):
    """What a seat sees of Four in a Row, which is everything."""

    board: Board
    """The rows, top first. A cell is a seat or None."""

    @property
    def winning_cells(self) -> list[tuple[int, int]]:
        """The row and column of each disc in a finished line. Empty until someone has won."""
        columns, cells = self.options["columns"], 0
        for discs in from_board(self.board, columns):
            for line in lines_for(self.options).all:
                if discs & line == line:
                    cells |= line
        return [divmod(cell, columns) for cell in positions(cells)]

    def sample(self, rng: games.RandomSource | None = None) -> "State":
        """The game as it stands, to play ahead in."""
        state = State.resumed(self, rng)
        state.set_up(self.board)
        state.winner = self.scores.index(1) if self.scores and any(self.scores) else None
        return state


class State(games.State):
    def __init__(self, players: int, options: games.Options, dealer: games.Dealer) -> None:
        super().__init__(players, options, dealer)
        self.set_up([[None] * options["columns"]] * options["rows"])
        self.winner: int | None = None

    def set_up(self, board: Board) -> None:
        self.rows, self.columns = len(board), len(board[0])
        self.lines = lines_for(self.options)
        self.discs = from_board(board, self.columns)
        """By seat, a bitboard in which a cell is bit `row * columns + column`."""
        self.landing = {
            str(column): (cells.count(None) - 1) * self.columns + column
            for column, cells in enumerate(zip(*board, strict=True))
            if None in cells
        }
        """For each column with room, the cell to which a disc would fall."""

    def legal_actions(self) -> list[str]:
        return [] if self.is_over else list(self.landing)

    def step(self, action: str) -> None:
        seat, cell = self.seat, self.landing[action]
        self.history.append(Move(seat, action))
        self.seat = 1 - seat
        if cell < self.columns:
            del self.landing[action]
            self.is_over = not self.landing
        else:
            self.landing[action] = cell - self.columns
        self.discs[seat] = discs = self.discs[seat] | 1 << cell
        for line in self.lines.through[cell]:
            if discs & line == line:
                self.winner = seat
                self.is_over = True
                return

    def scores(self) -> list[int]:
        return [int(self.winner == seat) for seat in (0, 1)]

    def view(self, seat: int, since: int = 0) -> View:
        board = to_board(self.discs, self.rows, self.columns, self.columns)
        return View(*self.common(seat, since), board)

    def copy(self) -> Self:
        twin = super().copy()
        twin.discs = self.discs.copy()
        twin.landing = self.landing.copy()
        return twin

    def hidden(self, seat: int) -> Sequence[int]:
        return ()

    def is_consistent(self) -> bool:
        first, second = self.discs
        taken, moves = first | second, len(self.history)
        beneath = (taken << self.columns) % (1 << self.rows * self.columns)
        return (
            (first.bit_count(), second.bit_count()) == (moves - moves // 2, moves // 2)
            and not first & second
            and not beneath & ~taken
        )
