"""Follows the advice that Reversi players give a newcomer."""

from games.reversi import View, row_and_column

CORNER = 20  # These are all counted in moves left to the rival.
BESIDE_CORNER = -4
DIAGONAL_TO_CORNER = -10
LAST_CELLS = 4


def act(view: View) -> str:
    state = view.sample()
    is_ending = sum(row.count(None) for row in view.board) <= LAST_CELLS

    def merit(action: str) -> int:
        after = state.copy()
        after.step(action)
        if is_ending:
            return after.scores()[view.seat]
        return place(view, action) - after.moves.bit_count()

    return max(view.legal_actions, key=merit)


def place(view: View, action: str) -> int:
    """What a cell is worth for where it lies."""
    row, column = row_and_column(action)
    last = len(view.board) - 1
    corner_row, corner_column = last * (2 * row > last), last * (2 * column > last)
    if view.board[corner_row][corner_column] is not None:
        return 0
    distances = abs(row - corner_row), abs(column - corner_column)
    worth = {(0, 0): CORNER, (0, 1): BESIDE_CORNER, (1, 0): BESIDE_CORNER}
    return DIAGONAL_TO_CORNER if distances == (1, 1) else worth.get(distances, 0)
