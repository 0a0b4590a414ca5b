"""The rules of Reversi, and what a seat sees of them."""

from collections.abc import Sequence
from typing import Self

import games
from games import Move
from games.bitboards import Board, from_board, positions, to_board
from games.reversi.grid import grid_of

__all__ = ["PASS", "State", "View"]

PASS = "pass"


class View(games.View):
    """What a seat sees of Reversi, which is everything."""

    board: Board
    """The rows, top first. A cell is a seat or None."""

    def sample(self, rng: games.RandomSource | None = None) -> "State":
        """The game as it stands, to play ahead in."""
        state = State.resumed(self, rng)
        state.set_up(self.board)
        return state


class State(games.State):
    def __init__(self, players: int, options: games.Options, dealer: games.Dealer) -> None:
        super().__init__(players, options, dealer)
        size = options["size"]
        board: Board = [[None] * size for _ in range(size)]
        low, high = size // 2 - 1, size // 2
        board[low][high] = board[high][low] = 0
        board[low][low] = board[high][high] = 1
        self.set_up(board)

    def set_up(self, board: Board) -> None:
        self.grid = grid_of(len(board))
        self.discs = from_board(board, self.grid.stride)
        """By seat, a bitboard."""
        self.moves = self.grid.moves(self.discs[self.seat], self.discs[1 - self.seat])
        """The bitboard of the cells on which `seat` may play."""

    def legal_actions(self) -> list[str]:
        if not self.moves:
            return [] if self.is_over else [PASS]
        names = self.grid.names
        return [names[position] for position in positions(self.moves)]

    def step(self, action: str) -> None:
        seat, grid, discs = self.seat, self.grid, self.discs
        self.history.append(Move(seat, action))
        own, rival = discs[seat], discs[1 - seat]
        if action != PASS:
            disc = grid.bits[action]
            turned = grid.flips(own, rival, disc)
            discs[seat] = own = own | disc | turned
            discs[1 - seat] = rival = rival ^ turned
        self.seat = 1 - seat
        self.moves = grid.moves(rival, own)
        self.is_over = not self.moves and not grid.moves(own, rival)

    def scores(self) -> list[int]:
        return [discs.bit_count() for discs in self.discs]

    def view(self, seat: int, since: int = 0) -> View:
        board = to_board(self.discs, self.grid.size, self.grid.size, self.grid.stride)
        return View(*self.common(seat, since), board)

    def copy(self) -> Self:
        twin = super().copy()
        twin.discs = self.discs.copy()
        return twin

    def hidden(self, seat: int) -> Sequence[int]:
        return ()

    def is_consistent(self) -> bool:
        dark, light = self.discs
        placed = sum(move.action != PASS for move in self.history)
        return (
            not dark & light and ((dark | light) & self.grid.everything).bit_count() == 4 + placed
        )
