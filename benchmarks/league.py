"""How often `arena league` calls an order settled that is wrong, on simulated bots."""

import argparse
from collections import deque
from collections.abc import Sequence
from random import Random

import numpy as np

from arena.ratings.league import Fixture, League
from benchmarks.simulation.games import play

FIELDS = {
    "4, all equal": [0] * 4,
    "4, 26 Elo apart": [0, 26, 52, 78],
    "8, 50 Elo apart": range(0, 400, 50),
}


def run(elos: Sequence[float], seed: int, seats: int = 4, most_games: int | None = None) -> League:
    rng, waiting = np.random.default_rng(seed), deque[Fixture]()
    league = League(len(elos), seats, most_games or 10_000 * len(elos), Random(seed))
    while True:
        waiting.extend(league.fixtures())
        if league.ending:
            return league
        fixture = waiting.popleft()
        league.add(play(rng, fixture.players, np.array(elos, float), fixture.games))


def is_wrong(league: League, elos: Sequence[float]) -> bool:
    """Whether any of its claims about two neighbours is false."""
    leads = [(gap, elos[upper] - elos[lower]) for (upper, lower), gap in league.gaps.items()]
    return any(
        (gap == "ahead" and lead <= 0) or (gap == "equal" and abs(lead) >= league.margin)
        for gap, lead in leads
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100, help="for each row")
    runs = parser.parse_args().runs
    print("| Bots | Settled | With a false claim | Games |\n|---|---|---|---|")
    for name, elos in FIELDS.items():
        leagues = [run(elos, seed) for seed in range(runs)]
        settled = np.mean([league.is_settled for league in leagues])
        wrong = np.mean([is_wrong(league, elos) for league in leagues])
        games = np.median([league.games for league in leagues])
        print(f"| {name} | {settled:.0%} | {wrong:.0%} | {games:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
