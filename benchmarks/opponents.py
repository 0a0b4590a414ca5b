"""Does choosing cheap opponents bias a newcomer's rating, and does its ±20 interval hold?

Each possible table plays real games once. Simulated ladders then draw their results from those.
The truth is the rating from all tables of the house bots but `random`, weighted alike.
"""

import argparse
import functools
import statistics
from itertools import combinations

import numpy as np

import games
from arena.ratings.elo import CENTRE
from arena.ratings.fit import fit
from arena.ratings.needs import Contender
from arena.ratings.rated_match import RatedMatch, rated_result
from arena.ratings.tally import Tally
from benchmarks.harness.newcomers import GAME, newcomers
from benchmarks.harness.reporting import print_table
from benchmarks.simulation.ladder import SEATS, Ladder
from benchmarks.time_to_rating import MARGIN, SITE_AGE_SECONDS
from bots import house
from bots.match import MatchResult, MatchSpec, Player
from bots.referee import Referee
from bots.submission import read_upload

_HOUSE = ("guide", "starter", "search", "expert", "random")
_RANDOM, _LADDERS_ON_A_SITE = _HOUSE.index("random"), 5


class Tables:
    """Players are numbered: first the house bots, then the newcomers."""

    def __init__(self, referee: Referee, length: int) -> None:
        self._referee, self._length = referee, length
        self._bots = [house.submission(games.get(GAME), name) for name in _HOUSE]
        self._bots += [read_upload(*file) for file in newcomers().values()]
        self._played: dict[tuple[int, ...], tuple[RatedMatch, MatchResult]] = {}

    def played(self, *table: int) -> tuple[RatedMatch, MatchResult]:
        if (table := tuple(sorted(table))) not in self._played:
            players = [Player(str(bot), self._bots[bot]) for bot in table]
            length = self._length // (10 if _RANDOM in table else 1)
            result = self._referee.play(MatchSpec(GAME, {}, players, length, bytes(table)))
            self._played[table] = rated_result(table, result), result
        return self._played[table]

    def cpu_per_game(self, bot: int) -> float:
        rated, result = self.played(bot, *[other for other in range(SEATS) if other != bot][:3])
        return result.players[rated.players.index(bot)].cpu_seconds / len(result.games)

    def draw(
        self, rng: np.random.Generator, ids: list[int], count: int
    ) -> tuple[RatedMatch, float]:
        rated, result = self.played(*ids)
        at = rng.integers(len(result.games), size=count)
        drawn = RatedMatch(rated.players, rated.ranks[at], rated.faulted[at], np.arange(count))
        return drawn, count * result.seconds / len(result.games)

    def truth(self, bot: int) -> float:
        tally = Tally()
        for table in combinations([*range(_RANDOM), bot], SEATS):
            tally.add(self.played(*table)[0])
        return fit(tally, {0: CENTRE})[bot].elo


def rated_newcomer(tables: Tables, bot: int, seed: int) -> tuple[float, float]:
    """Its Elo and margin, as soon as that is narrow enough."""
    contenders = [
        Contender(at, name, cpu_per_game=tables.cpu_per_game(at), is_house=True, is_anchor=not at)
        for at, name in enumerate(_HOUSE)
    ]
    ladder = Ladder(contenders, functools.partial(tables.draw, np.random.default_rng(seed)), seed)
    ladder.run(until=SITE_AGE_SECONDS / _LADDERS_ON_A_SITE)
    ladder.enter(Contender(bot, "person", cpu_per_game=tables.cpu_per_game(bot)))
    while ladder.margin(bot) > MARGIN and ladder.step():
        pass
    return ladder.ratings[bot].elo, ladder.margin(bot)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1200, help="at each table")
    parser.add_argument("--ladders", type=int, default=100, help="for each newcomer")
    arguments, rows = parser.parse_args(), []
    with Referee() as referee:
        tables = Tables(referee, arguments.games)
        for bot, name in enumerate(newcomers(), len(_HOUSE)):
            truth = tables.truth(bot)
            found = [rated_newcomer(tables, bot, seed) for seed in range(arguments.ladders)]
            bias = statistics.fmean(elo - truth for elo, _ in found)
            held = statistics.fmean(abs(elo - truth) <= margin for elo, margin in found)
            rows.append([name, f"{truth:.0f}", f"{bias:+.0f}", f"{held:.0%}"])
    print_table(["Upload", "Truth", "Mean error", "Intervals that held"], rows)


if __name__ == "__main__":
    main()
