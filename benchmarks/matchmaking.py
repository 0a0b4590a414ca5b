"""How well the matchmaker orders the top ten of 100 simulated bots, against random tables."""

import argparse
from itertools import combinations
from random import Random

import numpy as np

from arena.ratings.elo import CENTRE, Floats
from arena.ratings.fit import fit
from arena.ratings.matchmaking import match_length, next_table
from arena.ratings.needs import Contender
from arena.ratings.tally import Tally
from benchmarks.simulation.games import play, random_players

BOTS, SEATS, TOP = 100, 4, 10
_BALANCED_GAMES = 12
_GAMES_AT_A_RANDOM_TABLE = 48
# As on a site, several matches are chosen before any of their results is known.
_MATCHES_AHEAD = 5


def misordered(truth: Floats, tally: Tally) -> int:
    """Pairs that are in the wrong order, of those with at least one of the true top ten."""
    ratings = fit(tally)
    best_first = np.argsort(-truth).tolist()
    elos = [ratings[bot].elo if bot in ratings else CENTRE for bot in best_first]
    return sum(elos[a] <= elos[b] for a, b in combinations(range(BOTS), 2) if a < TOP)


def random_tables(truth: Floats, games: int, seed: int) -> Tally:
    rng, tally = np.random.default_rng([seed, 1]), Tally()
    for _ in range(games // _GAMES_AT_A_RANDOM_TABLE):
        tally.add(play(rng, random_players(rng, BOTS, SEATS), truth, _GAMES_AT_A_RANDOM_TABLE))
    return tally


def matched_tables(truth: Floats, games: int, seed: int) -> Tally:
    rng, chooser, tally = np.random.default_rng([seed, 2]), Random(seed), Tally()
    contenders = [Contender(bot, owner=str(bot)) for bot in range(BOTS)]
    while games:
        for _ in range(_MATCHES_AHEAD):
            if not games or not (table := next_table(contenders, SEATS, chooser)):
                return tally
            length = min(games, match_length(table, _BALANCED_GAMES))
            games -= length
            tally.add(play(rng, [player.id for player in table], truth, length))
            for player in table:
                player.pending += length
        for bot, rating in fit(tally).items():
            contenders[bot] = Contender(bot, str(bot), rating.elo, rating.error, rating.games)
    return tally


def errors(games: int, seed: int) -> tuple[int, int]:
    """For one field: at random tables, and by the matchmaker with half the games."""
    truth = np.random.default_rng(seed).normal(CENTRE, 150, BOTS)
    return (
        misordered(truth, random_tables(truth, games, seed)),
        misordered(truth, matched_tables(truth, games // 2, seed)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fields", type=int, default=40)
    fields = parser.parse_args().fields
    print(f"Pairs in the wrong order that include a true top-ten bot; mean of {fields} fields.\n")
    print("| Games | Random tables | Matchmaker, half the games |")
    print("|---|---|---|")
    for games in (12_000, 24_000, 48_000, 96_000):
        found = np.array([errors(games, seed) for seed in range(fields)])
        cells = zip(found.mean(axis=0), found.std(axis=0, ddof=1) / fields**0.5, strict=True)
        row = " | ".join(f"{mean:.1f} ± {error:.1f}" for mean, error in cells)
        print(f"| {games:,} | {row} |", flush=True)


if __name__ == "__main__":
    main()
