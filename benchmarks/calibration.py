"""Whether the chances of winning in a replay are true: of those given 70%, are 70% won?"""

import argparse
import random
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

import games
from benchmarks.house_bots import contenders
from bots import in_process
from bots.judges import judge_of

EDGES = (0, 0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95, 1)


def forecasts(
    game: games.Game, bots: list[str], seats: int, options: Mapping[str, Any], count: int
) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    """For each game at a random table: the chances by move and seat, and each seat's win."""
    known, rng = contenders(game), random.Random(f"calibration {game.name}")
    loaded = {name: [in_process.load(known[name]) for _ in range(seats)] for name in bots}
    random.seed(0)
    for _ in range(count):
        table = [loaded[rng.choice(bots)][seat] for seat in range(seats)]
        state = game.start(seats, options, rng.randbytes(16))
        chances = judge_of(game).chances(_play(state, table))
        if chances:
            yield np.array(chances[:-1]), np.array(chances[-1])


def _play(state: games.State, table: list[in_process.LoadedBot]) -> Iterator[games.State]:
    yield state
    while not state.is_over:
        legal, state.time_left = state.legal_actions(), 0.05  # So that the master does not search.
        state.apply(table[state.seat].act(state.view(state.seat)) if legal[1:] else legal[0])
        if state.is_over:
            for seat, bot in enumerate(table):
                bot.game_over(state.view(seat))
        yield state


def bands(played: Iterator[tuple[NDArray[Any], NDArray[Any]]]) -> NDArray[Any]:
    """By game and by band: its positions, the sum of their chances, and of their wins."""
    sums = []
    for chances, wins in played:
        band = np.digitize(chances.ravel(), EDGES[1:-1])
        weights = None, chances.ravel(), np.broadcast_to(wins, chances.shape).ravel()
        sums.append([np.bincount(band, weight, len(EDGES) - 1) for weight in weights])
    return np.array(sums)


def table(sums: NDArray[Any]) -> Iterator[str]:
    count, given, won = sums.sum(axis=0)
    # The positions of a game share its result, so it is the games that are independent.
    with np.errstate(invalid="ignore"):
        margin = 1.96 * np.linalg.norm(sums[:, 2] - sums[:, 0] * won / count, axis=0) / count
    yield "| Chance given | On average | Won |\n|---|---|---|"
    for band, (low, high) in enumerate(pairwise(EDGES)):
        if count[band]:
            yield (
                f"| {100 * low:.0f} to {high:.0%} | {given[band] / count[band]:.1%} "
                f"| {won[band] / count[band]:.1%} ±{100 * margin[band]:.1f} |"
            )
    yield f"\nOff by {100 * np.abs(given - won).sum() / count.sum():.1f} points on average.\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", help="by default, the two that have chances")
    parser.add_argument("--bot", action="append", help="by default, all house and tutorial bots")
    parser.add_argument("--seats", type=int)
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--games", type=int, default=2000)
    args = parser.parse_args()
    for game in map(games.get, args.game or ("no-thanks", "menorah")):
        bots, seats = args.bot or list(contenders(game)), args.seats or game.ladder_players
        sums = bands(forecasts(game, bots, seats, game.parse_options(args.option), args.games))
        print(f"{game.title}, {len(sums)} games of {seats} seats\n", *table(sums), sep="\n")


if __name__ == "__main__":
    main()
