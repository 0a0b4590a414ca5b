"""How often an assessment's interval and verdict are wrong, when close results get more games.

Simulated bots play games for two, each an independent toss of a weighted coin.
"""

import argparse
from typing import NamedTuple

import numpy as np

from arena.grading.results import is_close, measure
from arena.ratings.rated_match import RatedMatch

PASS_MARK = 60


class Figures(NamedTuple):
    covered: float
    """The interval holds the true result."""
    wrong: float
    """Passed although the truth is under the mark, or failed although it is not."""
    games: float


def _match(rng: np.random.Generator, truth: float, games: int) -> RatedMatch:
    won = rng.random(games) < truth / 100
    ranks = np.stack([2 - won, 1 + won], axis=1)
    return RatedMatch([0, 1], ranks, np.zeros((games, 2), bool), np.arange(games))


def simulate(
    truth: float, matches: int, trials: int, games: int = 600, looks: int | None = None
) -> Figures:
    """`looks` is what the interval allows for: by default, as many as there can be."""
    rng, outcomes = np.random.default_rng([round(truth), matches]), []
    for _ in range(trials):
        played = []
        for _ in range(matches):
            played.append(_match(rng, truth, games))
            found = measure(played, looks or matches)
            if not is_close(found.low, found.high, PASS_MARK):
                break
        outcomes.append(
            [
                found.low <= truth <= found.high,
                (found.result >= PASS_MARK) != (truth >= PASS_MARK),
                found.games,
            ]
        )
    return Figures(*np.mean(outcomes, axis=0).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=5000, help="for each row")
    trials = parser.parse_args().trials
    print("| True result | Extra matches | Interval holds | Wrong verdict | Games |")
    print("|---" * 5 + "|")
    rows = [(truth, matches, None) for truth in (50, 57, 58) for matches in (1, 4)]
    for truth, matches, looks in [*rows, (60, 4, None), (60, 10, None), (60, 4, 1)]:
        covered, wrong, games = simulate(truth, matches, trials, looks=looks)
        extra = f"{matches - 1}{', with the usual interval' * bool(looks)}"
        shares = f"{covered:.1%} | {wrong:.1%}"
        print(f"| {truth}% | {extra} | {shares} | {games:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
