"""Alpha-beta search, one move deeper each time, until it has seen enough positions."""

import time
from functools import cache

from games.bitboards import positions
from games.reversi import View, cell_name
from games.reversi.grid import Grid

POSITIONS = 200  # For each decision. More is stronger, and slower.
CORNER = 25  # These three are counted in legal moves.
BESIDE_CORNER = -3
DIAGONAL_TO_CORNER = -8
FINAL_DISC = 1000  # A known result outweighs any guess.
INFINITY = 1_000_000


class Spent(Exception):
    """The search has to stop."""


def act(view: View) -> str:
    state = view.sample()
    search = Search(view, state.grid)
    own, rival = state.discs[view.seat], state.discs[1 - view.seat]
    actions = list(view.legal_actions)
    try:
        for depth in range(search.empty_cells):
            alpha = -INFINITY
            for action in actions.copy():
                after = search.play(own, rival, state.grid.bits[action])
                value = -search.value(*after, depth, -INFINITY, -alpha)
                if value > alpha:
                    # The best so far goes first, to be played or to set the bar at the next depth.
                    alpha = value
                    actions.remove(action)
                    actions.insert(0, action)
    except Spent:
        pass
    return actions[0]


class Search:
    """A position is two bitboards: the discs of the seat to move, and those of its rival."""

    def __init__(self, view: View, grid: Grid) -> None:
        self.grid, self.corners = grid, corners(grid)
        self.empty_cells = sum(row.count(None) for row in view.board)
        # Counting positions gives the same move on any machine. The clock is for tight limits.
        self.positions = POSITIONS
        self.deadline = time.process_time() + view.time_left / (self.empty_cells / 2 + 4)

    def play(self, own: int, rival: int, disc: int) -> tuple[int, int]:
        turned = self.grid.flips(own, rival, disc)
        return rival ^ turned, own | disc | turned

    def value(self, own: int, rival: int, depth: int, alpha: int, beta: int) -> int:
        """To the seat to move, which is sure of `alpha`. Its rival will not allow over `beta`."""
        self.positions -= 1
        if self.positions < 0 or time.process_time() > self.deadline:
            raise Spent
        moves = self.grid.moves(own, rival)
        if not moves:
            if self.grid.moves(rival, own):
                return -self.value(rival, own, depth, -beta, -alpha)
            return FINAL_DISC * (own.bit_count() - rival.bit_count())
        if depth == 0:
            freedom = moves.bit_count() - self.grid.moves(rival, own).bit_count()
            return freedom + self.places(own, rival) - self.places(rival, own)
        for position in positions(moves):
            after = self.play(own, rival, 1 << position)
            alpha = max(alpha, -self.value(*after, depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    def places(self, own: int, rival: int) -> int:
        """Corners are safe for good, and discs next to an empty one give it away."""
        worth = 0
        for corner, beside, diagonal in self.corners:
            if own & corner:
                worth += CORNER
            elif not rival & corner:
                worth += BESIDE_CORNER * (own & beside).bit_count()
                worth += DIAGONAL_TO_CORNER * (own & diagonal).bit_count()
        return worth


@cache
def corners(grid: Grid) -> list[tuple[int, int, int]]:
    """Bitboards of each corner, the two cells beside it, and the one on its diagonal."""

    def bit(row: int, column: int) -> int:
        return grid.bits[cell_name(row, column)]

    ends = (0, 1), (grid.size - 1, grid.size - 2)
    return [
        (
            bit(row, column),
            bit(row, next_column) | bit(next_row, column),
            bit(next_row, next_column),
        )
        for row, next_row in ends
        for column, next_column in ends
    ]
