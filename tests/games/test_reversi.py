import itertools
import random

import pytest

from games import SetupError
from games.conformance import check_game
from games.reversi import GAME, cell_name, row_and_column

SIZES = [6, 8, 10, 12]


def moves_of(board, seat):
    """The plainest reading of the rules: by action, the cells that become the seat's."""
    cells = {(r, c): cell for r, row in enumerate(board) for c, cell in enumerate(row)}
    moves = {}
    for row, column in (cell for cell in cells if cells[cell] is None):
        for down, right in itertools.product((-1, 0, 1), repeat=2):
            run, at = [], (row + down, column + right)
            while cells.get(at) == 1 - seat:
                run.append(at)
                at = at[0] + down, at[1] + right
            if run and cells.get(at) == seat:
                moves.setdefault(f"{'abcdefghijkl'[column]}{row + 1}", [(row, column)]).extend(run)
    return moves


@pytest.mark.parametrize(("size", "count"), [(6, 40), (10, 5), (12, 3)])
def test_other_sizes_agree_with_a_plain_reading_of_the_rules(size, count):
    rng = random.Random(size)
    for _ in range(count):
        state = GAME.start(2, {"size": size}, b"")
        board = state.view(0).board
        for seat in itertools.cycle((0, 1)):
            moves = moves_of(board, seat)
            if not moves and not moves_of(board, 1 - seat):
                break
            assert (state.seat, state.legal_actions()) == (seat, list(moves) or ["pass"])
            state.step(action := rng.choice(state.legal_actions()))
            for row, column in moves.get(action, []):
                board[row][column] = seat
            assert state.view(0).board == board
        assert state.is_over
        assert state.scores() == [sum(row.count(seat) for row in board) for seat in (0, 1)]


@pytest.mark.parametrize(
    ("size", "actions"),
    [(6, "c2 b3 e4 d5"), (8, "d3 c4 f5 e6"), (10, "e4 d5 g6 f7"), (12, "f5 e6 h7 g8")],
)
def test_the_first_discs_are_in_the_middle(size, actions):
    state = GAME.start(2, {"size": size}, b"")
    assert (state.legal_actions(), state.scores()) == (actions.split(), [2, 2])


@pytest.mark.parametrize("size", [4, 7, 11, 14, 8.0, "8", True])
def test_other_sizes_are_refused(size):
    with pytest.raises(SetupError, match="size must be an even number from 6 to 12"):
        GAME.setup(2, {"size": size})


def test_a_cell_is_named_by_column_and_then_row():
    assert (cell_name(9, 2), row_and_column("c10")) == ("c10", (9, 2))


@pytest.mark.parametrize("size", SIZES)
def test_it_conforms(size):
    check_game(GAME, {"size": size}, seeds=2)
