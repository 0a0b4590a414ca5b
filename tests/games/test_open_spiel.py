"""Random games, played in step with DeepMind's OpenSpiel."""

import importlib.util
import random

import pytest

import games
from tests.needs import need


@pytest.fixture(scope="module")
def load():
    need(importlib.util.find_spec("pyspiel"), "OpenSpiel")
    return importlib.import_module("pyspiel").load_game


def play_in_step(ours, theirs, names, rng):
    """`names` has our action for each of their numbers."""
    while not theirs.is_terminal():
        legal = theirs.legal_actions()
        assert ours.seat == theirs.current_player()
        assert ours.legal_actions() == [names[number] for number in legal]
        theirs.apply_action(number := rng.choice(legal))
        ours.step(names[number])
    assert ours.is_over
    assert ours.ranks() == games.rank(theirs.returns(), lower_is_better=False)


def cells(board):
    return "".join({0: "x", 1: "o", None: "."}[cell] for row in board for cell in row)


@pytest.mark.parametrize(
    ("rows", "columns", "line", "count"),
    [(6, 7, 4, 2000), (4, 4, 4, 200), (4, 12, 3, 200), (12, 4, 5, 200), (12, 12, 6, 100)],
)
def test_four_in_a_row_agrees(load, rows, columns, line, count):
    reference = load("connect_four", {"rows": rows, "columns": columns, "x_in_row": line})
    options = {"rows": rows, "columns": columns, "line": line}
    rng, names, results = random.Random(1), list(map(str, range(columns))), set()
    for _ in range(count):
        ours = games.get("four-in-a-row").start(2, options, b"")
        theirs = reference.new_initial_state()
        play_in_step(ours, theirs, names, rng)
        assert ours.scores() == [max(0, each) for each in theirs.returns()]
        assert cells(ours.view(0).board) == str(theirs).replace("\n", "")
        results.add(tuple(ours.scores()))
    assert results >= {(1, 0), (0, 1)} | ({(0, 0)} if rows == columns == 4 else set())


def test_reversi_agrees(load):
    reference, rng = load("othello"), random.Random(1)
    names = [reference.new_initial_state().action_to_string(number) for number in range(65)]
    passes = short_games = 0
    for _ in range(2000):
        ours, theirs = games.get("reversi").start(2, {}, b""), reference.new_initial_state()
        play_in_step(ours, theirs, names, rng)
        rows = [line.split()[1:9] for line in str(theirs).splitlines() if line[0].isdigit()]
        board = "".join(cell for row in rows for cell in row).replace("-", ".")
        assert cells(ours.view(0).board) == board
        assert ours.scores() == [board.count("x"), board.count("o")]
        passes += any(move.action == "pass" for move in ours.history)
        short_games += "." in board
    assert passes and short_games


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(("cards", "count"), [(13, 700), (3, 100), (6, 100)])
def test_goofspiel_agrees(load, players, cards, count):
    settings = {"players": players, "num_cards": cards, "returns_type": "total_points"}
    reference, rng = load("goofspiel", settings), random.Random(1)
    for number in range(count):
        ours = games.get("goofspiel").start(players, {"cards": cards}, b"%d" % number)
        theirs = reference.new_initial_state()
        while not theirs.is_terminal():
            theirs.apply_action(ours.prize - 1)
            bids = []
            for seat in range(players):
                legal = theirs.legal_actions(seat)
                assert (ours.seat, ours.legal_actions()) == (seat, [str(n + 1) for n in legal])
                bids.append(rng.choice(legal))
                ours.step(str(bids[-1] + 1))
            theirs.apply_actions(bids)
        # OpenSpiel plays the last cards itself.
        for _ in range(players):
            (last,) = ours.legal_actions()
            ours.step(last)
        assert ours.is_over
        assert ours.scores() == theirs.returns()
