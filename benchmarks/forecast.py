"""What a newcomer's owner is told of the wait for a precision, against a simulated ladder."""

import argparse
import statistics

import numpy as np

from arena.ratings.elo import CENTRE
from arena.ratings.forecast import forecast
from arena.ratings.needs import Contender
from benchmarks.harness.reporting import print_table
from benchmarks.simulation.ladder import HOUSE, SEATS, SLOTS, Ladder, by_elo, house_bots

_MARGINS = (100, 50, 20)
# The other bots, the range of CPU seconds a game, how long the others have played, the mean Elo.
_FIELDS = {
    "20 slow bots, all new": (20, (0.3, 0.45), 0, CENTRE),
    "… and 300 Elo below the pinned bot": (20, (0.3, 0.45), 0, CENTRE - 300),
    "20 slow bots, ten minutes old": (20, (0.3, 0.45), 600, CENTRE),
    "20 slow bots, an hour old": (20, (0.3, 0.45), 3600, CENTRE),
    "20 quick bots, all new": (20, (0.0002, 0.01), 0, CENTRE),
    "No other bots": (0, (0.3, 0.45), 0, CENTRE),
}


def ratios(
    others: int, costs: tuple[float, float], age: float, level: float, seed: int
) -> dict[float, float]:
    """By margin, the forecast over the truth. It is asked at the newcomer's first rating."""
    rng = np.random.default_rng(seed)
    people = zip(rng.normal(level, 100, others + 1), rng.uniform(*costs, others + 1), strict=True)
    elos, cpu = np.array([*HOUSE, *people]).T
    ladder = Ladder(house_bots(), by_elo(rng, elos, cpu), seed)
    ladder.run(until=10)
    for bot in range(len(HOUSE), len(elos)):
        ladder.run(until=10 + age * (bot == len(elos) - 1))
        ladder.enter(newcomer := Contender(bot, str(bot), cpu_per_game=cpu[bot]))
    while not newcomer.games:
        ladder.step()
    asked, bots, found = ladder.now, list(ladder.bots.values()), {}
    for step in forecast(newcomer, ladder.margin(bot), bots, SEATS, SLOTS, _MARGINS):
        while ladder.margin(bot) > step.margin and ladder.step():
            pass
        if step.seconds and ladder.now > asked and ladder.margin(bot) <= step.margin:
            found[step.margin] = step.seconds / (ladder.now - asked)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ladders", type=int, default=9, help="for each row")
    rows = []
    for name, field in _FIELDS.items():
        runs = [ratios(*field, seed) for seed in range(parser.parse_args().ladders)]
        cells = [[run[margin] for run in runs if margin in run] for margin in _MARGINS]
        rows.append([name, *(_spread(cell) if cell else "" for cell in cells)])
    print_table(["Forecast over truth", *(f"±{margin}" for margin in _MARGINS)], rows)


def _spread(values: list[float]) -> str:
    return f"{statistics.median(values):.1f} ({min(values):.1f} to {max(values):.1f})"


if __name__ == "__main__":
    main()
