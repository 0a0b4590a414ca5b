"""How fast a search bot can sample, copy and play out a game, on one core."""

import random
import time
import timeit
from collections.abc import Callable

import games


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


def row(game: games.Game) -> str:
    state = game.start(game.ladder_players, game.ladder_options, b"playouts")
    opening = state.view(state.seat)
    actions = sum(len(playout(opening).history) for _ in range(200)) / 200
    playouts = per_second(lambda: playout(opening), round(100_000 / actions))
    while len(state.history) < actions / 3 and not state.is_over:
        state.apply(random.choice(state.legal_actions()))
    middle = state.view(state.seat)
    rates = [playouts, actions, playouts * actions]
    rates += [per_second(work, 10_000) for work in (middle.sample, state.copy)]
    return f"| {game.title} | {state.players} | " + " | ".join(f"{n:,.0f}" for n in rates) + " |"


def main() -> None:
    random.seed(1)
    print("| Game | Seats | Random playouts/s | Actions each | Actions/s | Samples/s | Copies/s |")
    print("|---" * 7 + "|")
    for game in games.available().values():
        print(row(game))


if __name__ == "__main__":
    main()
