"""How fast a search bot can sample, copy and play out a game, on one core."""

import random
import time
import timeit
from collections.abc import Callable
from importlib.util import find_spec

import games
from benchmarks.harness.reporting import print_table

IN_OPEN_SPIEL = {
    "four-in-a-row": "connect_four",
    "reversi": "othello",
    "goofspiel": "turn_based_simultaneous_game(game=goofspiel())",
}


def playout(view: games.View) -> games.State:
    """As a bot would write it, with every action checked."""
    state = view.sample()
    while not state.is_over:
        state.apply(random.choice(state.legal_actions()))
    state.scores()
    return state


def per_second(work: Callable[[], object], number: int) -> float:
    """In CPU time, and the best of five runs, so that a busy machine matters less."""
    return number / min(timeit.repeat(work, timer=time.process_time, number=number, repeat=5))


def against_open_spiel(name: str, playouts: float) -> str:
    """Our rate as a share of that of OpenSpiel's C++ engine, driven by the same Python loop."""
    if name not in IN_OPEN_SPIEL or not find_spec("pyspiel"):
        return "-"
    import pyspiel

    start = pyspiel.load_game(IN_OPEN_SPIEL[name]).new_initial_state()

    def their_playout() -> None:
        state = start.clone()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        state.returns()

    return f"{playouts / per_second(their_playout, 1000):.2f}×"


def row(game: games.Game) -> list[object]:
    state = game.start(game.ladder_players, game.ladder_options, b"playouts")
    opening = state.view(state.seat)
    actions = sum(len(playout(opening).history) for _ in range(200)) / 200
    playouts = per_second(lambda: playout(opening), round(100_000 / actions))
    while len(state.history) < actions / 3 and not state.is_over:
        state.apply(random.choice(state.legal_actions()))
    middle = state.view(state.seat)
    rates = [playouts, actions, playouts * actions]
    rates += [per_second(work, 10_000) for work in (middle.sample, state.copy)]
    cells = [f"{rate:,.0f}" for rate in rates]
    return [game.title, state.players, *cells, against_open_spiel(game.name, playouts)]


def main() -> None:
    random.seed(1)
    rates = ["Random playouts/s", "Actions each", "Actions/s", "Samples/s", "Copies/s"]
    rows = [row(game) for game in games.available().values()]
    print_table(["Game", "Seats", *rates, "Playouts against OpenSpiel"], rows)


if __name__ == "__main__":
    main()
