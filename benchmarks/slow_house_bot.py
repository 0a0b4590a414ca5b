"""What a slow house bot costs a ladder's newcomers, in a simulation with the real matchmaker."""

import argparse
import heapq
import math
from collections import deque
from dataclasses import dataclass, field
from random import Random
from typing import Literal

import numpy as np

from arena.ratings.elo import CENTRE, ESTABLISHED_GAMES
from arena.ratings.fit import fit
from arena.ratings.matchmaking import match_length, next_table
from arena.ratings.needs import Contender
from arena.ratings.tally import Tally
from benchmarks.simulation.games import play
from bots.house.costs import SLOW_CPU_PER_GAME
from bots.seating import balanced_games

Treatment = Literal["absent", "like any other", "rationed"]
TREATMENTS: tuple[Treatment, ...] = ("absent", "like any other", "rationed")

SEATS, SLOTS, QUEUE = 4, 2, 5
# Elo and CPU seconds a game, about as in No Thanks!. The first is the pinned one.
_HOUSE = [(CENTRE, 0.0005), (750, 0.0002), (1400, 0.0002), (1520, 0.03), (1660, 0.003)]
_MASTER, _MASTER_ELO = len(_HOUSE), 1720
_REFEREE_SECONDS_PER_GAME, _SECONDS_PER_MATCH = 0.002, 0.1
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
    rng, chooser, tally, outcome = np.random.default_rng(seed), Random(seed), Tally(), Outcome()
    people = zip(
        rng.normal(CENTRE, 120, newcomers), 10 ** rng.uniform(-3.5, -2, newcomers), strict=True
    )
    elos, costs = np.array([*_HOUSE, (_MASTER_ELO, SLOW_CPU_PER_GAME), *people]).T
    arrivals = dict(enumerate(rng.exponential(gap, newcomers).cumsum().tolist(), _MASTER + 1))
    bots = {
        bot: Contender(bot, str(bot), cpu_per_game=costs[bot], is_house=True, is_anchor=not bot)
        for bot in range(_MASTER + (treatment != "absent"))
    }
    if treatment == "rationed":
        bots[_MASTER].is_slow_house_bot = True
    coming, queue = deque(arrivals), deque[tuple[list[int], int]]()
    playing: list[tuple[float, list[int], int]] = []
    now, master_seconds, last_played = 0.0, 0.0, dict[int, float]()

    while len(outcome.sharp) < newcomers or (_MASTER in bots and outcome.master_rated > now):
        while coming and arrivals[coming[0]] <= now:
            bot = coming.popleft()
            bots[bot] = Contender(bot, str(bot), cpu_per_game=costs[bot])
        for bot, when in last_played.items():
            bots[bot].waited = now - when
        while len(queue) + len(playing) < QUEUE:
            if not (table := next_table(list(bots.values()), SEATS, chooser)):
                break
            games = match_length(table, balanced_games(SEATS))
            queue.append(([each.id for each in table], games))
            for each in table:
                each.pending += games
        while queue and len(playing) < SLOTS:
            ids, games = queue.popleft()
            seconds = _SECONDS_PER_MATCH + games * (costs[ids].sum() + _REFEREE_SECONDS_PER_GAME)
            master_seconds += seconds * (_MASTER in ids)
            heapq.heappush(playing, (now + seconds, ids, games))
        if coming and (not playing or arrivals[coming[0]] < playing[0][0]):
            now = arrivals[coming[0]]
            continue
        if not playing:
            break
        now, ids, games = heapq.heappop(playing)
        tally.add(play(rng, ids, elos, games))
        for bot in ids:
            bots[bot].pending -= games
            last_played[bot] = now
        for bot, rating in fit(tally, {0: CENTRE}).items():
            each = bots[bot]
            for mark, times in ((ESTABLISHED_GAMES, outcome.rated), (_SHARP_GAMES, outcome.sharp)):
                if bot in arrivals and each.games < mark <= rating.games:
                    times.append(now - arrivals[bot])
                    outcome.master_share = master_seconds / (SLOTS * now)
            if bot == _MASTER and each.games < ESTABLISHED_GAMES <= rating.games:
                outcome.master_rated = now
            each.elo, each.error, each.games = rating.elo, rating.error, rating.games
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
