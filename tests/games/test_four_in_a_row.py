import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import IllegalAction
from games.conformance import check_game, check_table
from games.four_in_a_row import GAME
from tests.games.support import play

SIDES = st.integers(4, 12)


def lines_of(board, seat, length, wrap):
    """The plainest reading of the rules: walk each way from every cell."""
    rows, columns = len(board), len(board[0])
    own = {(r, c) for r in range(rows) for c in range(columns) if board[r][c] == seat}
    found = set()
    for start, (down, right) in itertools.product(own, [(0, 1), (1, 0), (1, 1), (-1, 1)]):
        (row, column), run = start, []
        while (row, column) in own and (row, column) not in run:
            run.append((row, column))
            row, column = row + down, (column + right) % columns if wrap else column + right
        if len(run) >= length:
            found.update(run)
    return sorted(found)


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("line", [3, 4, 5, 6])
def test_every_shape_of_board_agrees_with_a_plain_reading_of_the_rules(line, wrap):
    rng = random.Random(line)
    for rows, columns in itertools.product(range(4, 13), repeat=2):
        state = GAME.start(2, {"rows": rows, "columns": columns, "line": line, "wrap": wrap}, b"")
        board = [[None] * columns for _ in range(rows)]
        while not state.is_over:
            assert state.legal_actions() == [str(c) for c in range(columns) if board[0][c] is None]
            seat, column = len(state.history) % 2, int(rng.choice(state.legal_actions()))
            row = max(r for r in range(rows) if board[r][column] is None)
            board[row][column] = seat
            state.step(str(column))
        won = lines_of(board, seat, line, wrap)
        assert state.scores() == [int(bool(won) and s == seat) for s in (0, 1)]
        assert won or None not in board[0]
        assert (state.view(0).board, state.view(0).winning_cells) == (board, won)
        # Lines never vanish, so one that was missed earlier is still there without the last disc.
        board[row][column] = None
        assert not lines_of(board, 0, line, wrap) + lines_of(board, 1, line, wrap)


@pytest.mark.parametrize(("wrap", "scores"), [(True, [1, 0]), (False, [0, 0])])
def test_a_line_crosses_the_edge_only_with_wrap(wrap, scores):
    assert play(GAME.start(2, {"wrap": wrap}, b""), *"5566001").scores() == scores


@pytest.mark.parametrize(("line", "is_over"), [(4, True), (5, False), (6, False)])
def test_no_cell_counts_twice_in_a_row_that_wraps(line, is_over):
    state = GAME.start(2, {"columns": 4, "line": line, "wrap": True}, b"")
    assert play(state, *"0011223").is_over == is_over


@pytest.mark.parametrize("action", ["0", "7", "-1", "00", ""])
def test_only_a_column_with_room_is_legal(action):
    with pytest.raises(IllegalAction, match="may play: 1, 2, 3, 4, 5, 6"):
        play(GAME.start(2, {}, b""), *"000000", action)


def test_the_longest_opening_leaves_the_smallest_board_unfinished():
    for seed in range(50):
        state = GAME.start(2, {"rows": 4, "columns": 4, "line": 3, "opening": 40}, b"%d" % seed)
        assert not play(state, *GAME.opening_moves(state)).is_over
        assert len(state.history) >= 4


def test_it_conforms():
    check_game(GAME, seeds=2)


@settings(max_examples=15)
@given(rows=SIDES, columns=SIDES, line=st.integers(3, 6), wrap=st.booleans(), seed=st.integers())
def test_it_conforms_with_any_options(seed, rows, columns, line, wrap):
    check_table(GAME, 2, {"rows": rows, "columns": columns, "line": line, "wrap": wrap}, seed)
