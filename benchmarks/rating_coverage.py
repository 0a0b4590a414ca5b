"""How often the 95% intervals hold the true rating, on simulated ladders."""

import argparse

import numpy as np

from arena.ratings.elo import CENTRE
from arena.ratings.fit import fit
from arena.ratings.tally import Tally
from benchmarks.simulation.games import DEALINGS, Dealing, play, random_players

BOTS, MATCHES = 12, 40


def coverage(
    seats: int, dealing: Dealing, ladders: int, games_per_seat: int = 6, anchored: bool = False
) -> float:
    rng = np.random.default_rng([seats, DEALINGS.index(dealing), games_per_seat, anchored])
    held = []
    for _ in range(ladders):
        truth = rng.normal(0, 150, BOTS)
        truth += CENTRE - (truth[0] if anchored else truth.mean())
        tally = Tally()
        for _ in range(MATCHES):
            players = random_players(rng, BOTS, seats)
            tally.add(play(rng, players, truth, games_per_seat * seats, dealing))
        if anchored and 0 not in tally.players:
            continue
        for bot, rating in fit(tally, {0: CENTRE} if anchored else {}).items():
            if bot or not anchored:
                held.append(rating.low <= truth[bot] <= rating.high)
    return float(np.mean(held))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ladders", type=int, default=200, help="for each cell")
    ladders = parser.parse_args().ladders
    sizes = range(2, 8)
    print(f"{ladders} ladders for each cell, of {BOTS} bots and {MATCHES} matches.\n")
    print("| Deals | " + " | ".join(f"{seats} seats" for seats in sizes) + " |")
    print("|---" * (1 + len(sizes)) + "|")
    rows: dict[str, tuple[Dealing, int, bool]] = {
        "Fresh": ("fresh", 6, False),
        "Fresh, one bot as the anchor": ("fresh", 6, True),
        "Replayed; a deal favours a seat": ("favours a seat", 6, False),
        "Replayed; a deal favours a bot": ("favours a bot", 6, False),
    }
    for name, (dealing, games_per_seat, anchored) in rows.items():
        cells = [coverage(seats, dealing, ladders, games_per_seat, anchored) for seats in sizes]
        print(f"| {name} | " + " | ".join(f"{cell:.1%}" for cell in cells) + " |", flush=True)


if __name__ == "__main__":
    main()
