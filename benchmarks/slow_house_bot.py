"""What a slow house bot costs a ladder's newcomers, in a simulation with the real matchmaker."""

import argparse
import math
from collections import deque
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from arena.ratings.elo import CENTRE, ESTABLISHED_GAMES
from arena.ratings.needs import Contender
from benchmarks.simulation.ladder import HOUSE, SLOTS, Ladder, by_elo, house_bots
from bots.house.costs import SLOW_CPU_PER_GAME

Treatment = Literal["absent", "like any other", "rationed"]
TREATMENTS: tuple[Treatment, ...] = ("absent", "like any other", "rationed")

_MASTER, _MASTER_ELO = len(HOUSE), 1720
_SHARP_GAMES = 1000


@dataclass
class Outcome:
    rated: list[float] = field(default_factory=list)
    """By newcomer, the seconds until its rating was established."""
    sharp: list[float] = field(default_factory=list)
    master_rated: float = math.inf
    master_share: float = 0.0
    """Of the workers' time until the last newcomer had its games."""


def simulate(treatment: Treatment, newcomers: int, gap: float, seed: int) -> Outcome:
    """A new ladder, to which someone comes every `gap` seconds on average."""
    rng, outcome = np.random.default_rng(seed), Outcome()
    people = zip(
        rng.normal(CENTRE, 120, newcomers), 10 ** rng.uniform(-3.5, -2, newcomers), strict=True
    )
    elos, costs = np.array([*HOUSE, (_MASTER_ELO, SLOW_CPU_PER_GAME), *people]).T
    arrivals = dict(enumerate(rng.exponential(gap, newcomers).cumsum().tolist(), _MASTER + 1))
    ladder, coming = Ladder(house_bots(), by_elo(rng, elos, costs), seed), deque(arrivals)
    master = Contender(_MASTER, "master", cpu_per_game=SLOW_CPU_PER_GAME, is_house=True)
    master.is_slow_house_bot = treatment == "rationed"
    if treatment != "absent":
        ladder.enter(master)
    marks = {ESTABLISHED_GAMES: outcome.rated, _SHARP_GAMES: outcome.sharp}
    due = {(bot, mark) for bot in arrivals for mark in marks}
    while due or (treatment != "absent" and outcome.master_rated == math.inf):
        if not ladder.step(arrivals[coming[0]] if coming else math.inf):
            if not coming:
                break
            ladder.now = arrivals[bot := coming.popleft()]
            ladder.enter(Contender(bot, str(bot), cpu_per_game=costs[bot]))
        for bot, mark in sorted(due):
            if bot in ladder.bots and ladder.bots[bot].games >= mark:
                due.remove((bot, mark))
                marks[mark].append(ladder.now - arrivals[bot])
                outcome.master_share = ladder.seconds_with.get(_MASTER, 0) / (SLOTS * ladder.now)
        if master.games >= ESTABLISHED_GAMES:
            outcome.master_rated = min(outcome.master_rated, ladder.now)
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ladders", type=int, default=6, help="for each row")
    ladders = parser.parse_args().ladders
    print("Seconds for a newcomer: the mean, and the 95th percentile.\n")
    print(
        "| Newcomers | `master` | To 100 games | To 1,000 | Its share of the time | It is rated |"
    )
    print("|---" * 6 + "|")
    for newcomers, gap in ((15, 60), (30, 5)):
        for treatment in TREATMENTS:
            runs = [simulate(treatment, newcomers, gap, seed) for seed in range(ladders)]
            waits = [[t for run in runs for t in run.rated], [t for run in runs for t in run.sharp]]
            cells = [f"{np.mean(each):.1f}, {np.percentile(each, 95):.1f}" for each in waits]
            cells.append(f"{np.mean([run.master_share for run in runs]):.0%}")
            after = np.median([run.master_rated for run in runs])
            cells.append(f"after {after:.0f} s" if after < math.inf else "-")
            print(f"| {newcomers}, {gap} s apart | {treatment} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
