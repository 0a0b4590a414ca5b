"""What each length of random opening does: how often one repeats, and how many settle the game."""

import argparse
from collections.abc import Callable
from importlib import import_module

import games
from benchmarks.harness.reporting import print_table

HORIZON = 6
"""A win that can be forced within so many moves, counting both seats', is a plain one."""
DRAWS = 5000


def opened(game: games.Game, length: int, number: int) -> games.State:
    state = game.start(2, {"opening": length}, b"opening %d" % number)
    for action in game.opening_moves(state):
        state.step(action)
    state.time_left = 60
    return state


def repeats_in_a_hundred(game: games.Game, length: int) -> float:
    """Of 100 openings, how many reach the position of an earlier one, by any order of moves."""
    views = (opened(game, length, number).view(0) for number in range(DRAWS))
    boards = [repr([getattr(view, name) for name in game.own_fields]) for view in views]
    distinct = [len(set(boards[start : start + 100])) for start in range(0, DRAWS, 100)]
    return 100 - sum(distinct) / len(distinct)


def can_force_a_win(state: games.State, seat: int, moves: int) -> bool:
    if state.is_over or moves == 0:
        return state.is_over and state.ranks()[1 - seat] == 2

    def wins_after(action: str) -> bool:
        after = state.copy()
        after.step(action)
        return can_force_a_win(after, seat, moves - 1)

    return (any if state.seat == seat else all)(map(wins_after, state.legal_actions()))


def ranks(start: games.State, bots: list[Callable[[games.View], str]]) -> list[int]:
    state = start.copy()
    while not state.is_over:
        legal = state.legal_actions()
        state.apply(bots[state.seat](state.view(state.seat)) if legal[1:] else legal[0])
    return state.ranks()


def row(game: games.Game, length: int, count: int) -> list[object]:
    folder = f"bots.house.{game.name.replace('-', '_')}"
    bots = [import_module(f"{folder}.{name}").act for name in ("search", "guide")]
    starts = [opened(game, length, number) for number in range(count)]
    forced = sum(any(can_force_a_win(s, seat, HORIZON) for seat in (0, 1)) for s in starts)
    same = sum(ranks(s, bots) == ranks(s, bots[::-1]) != [1, 1] for s in starts)
    repeats = repeats_in_a_hundred(game, length)
    return [length, f"{repeats:.1f}", f"{forced / count:.0%}", f"{same / count:.0%}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["four-in-a-row", "reversi"])
    parser.add_argument("lengths", type=int, nargs="+")
    parser.add_argument("--openings", type=int, default=100, help="to play out, at each length")
    args = parser.parse_args()
    game = games.get(args.game)
    print_table(
        ["Moves", "Repeats in 100", f"Forced win in {HORIZON} moves", "One seat wins both games"],
        [row(game, length, args.openings) for length in args.lengths],
    )


if __name__ == "__main__":
    main()
