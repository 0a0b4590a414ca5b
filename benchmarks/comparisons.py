"""The verdicts of `arena compare` on simulated bots whose true difference is known."""

import argparse
from collections import Counter

import numpy as np

from arena.ratings.sequential import DEFAULT_MARGIN, Conclusion, Evidence
from benchmarks.simulation.games import Dealing, luck, table

OPPONENTS = (-200.0, 0.0, 150.0)
SEATS = 1 + len(OPPONENTS)
# Far more often than the command looks, which makes false verdicts more likely.
_GAMES_BETWEEN_LOOKS = 48
_MOST_GAMES = 20_000


def compare(
    rng: np.random.Generator,
    lead: float,
    dealing: Dealing = "fresh",
    margin: float = DEFAULT_MARGIN,
) -> Conclusion:
    """The two meet the same opponents on the same form, but each has its own luck."""
    elos, evidence = np.array([lead, 0.0, *OPPONENTS]), Evidence()
    rivals = range(2, len(elos))
    while True:
        new_luck, old_luck = (luck(rng, _GAMES_BETWEEN_LOOKS, SEATS, dealing) for _ in range(2))
        old_luck[:, 1:] = new_luck[:, 1:]
        new = table([0, *rivals], elos, new_luck, dealing)
        evidence.add(new, table([1, *rivals], elos, old_luck, dealing))
        conclusion = evidence.conclude(margin)
        if conclusion.verdict != "undecided" or evidence.games >= _MOST_GAMES:
            return conclusion


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000, help="for each row")
    runs = parser.parse_args().runs
    print("| True lead | Deals | Better | Worse | Equal | Undecided | Interval held | Games each |")
    print("|---" * 8 + "|")
    rows: list[tuple[int, Dealing]] = [
        (0, "fresh"),
        (0, "favours a bot"),
        (25, "fresh"),
        (50, "fresh"),
        (200, "fresh"),
    ]
    for seed, (lead, dealing) in enumerate(rows):
        rng = np.random.default_rng(seed)
        results = [compare(rng, lead, dealing) for _ in range(runs)]
        counts = Counter[str](result.verdict for result in results)
        shares = [counts[verdict] / runs for verdict in ("better", "worse", "equal", "undecided")]
        shares.append(sum(result.low <= lead <= result.high for result in results) / runs)
        cells = " | ".join(f"{share:.1%}" for share in shares)
        games = np.median([result.games for result in results])
        deals = "fresh" if dealing == "fresh" else "replayed"
        print(f"| {lead} | {deals} | {cells} | {games:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
