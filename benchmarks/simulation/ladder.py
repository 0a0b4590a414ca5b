"""A ladder on simulated cores, with the real matchmaker and fit."""

import heapq
import itertools
from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from arena.ratings.elo import CENTRE, Estimate, Floats
from arena.ratings.fit import fit
from arena.ratings.matchmaking import match_length, next_table
from arena.ratings.needs import Contender
from arena.ratings.rated_match import RatedMatch
from arena.ratings.tally import Tally
from benchmarks.simulation.games import play
from bots.seating import balanced_games

Playing = Callable[[list[int], int], tuple[RatedMatch, float]]
"""Given the players and a number of games: the result, and the seconds that the games took."""

SEATS, SLOTS = 4, 2
# Elo and CPU seconds a game, about as in No Thanks!. The first is the pinned one.
HOUSE = [(CENTRE, 0.0003), (600, 0.0002), (1330, 0.0002), (1580, 0.005), (1650, 0.001)]
_QUEUED = 2
_REFEREE_SECONDS_PER_GAME, _SECONDS_PER_MATCH = 0.0015, 0.045


def house_bots() -> list[Contender]:
    return [
        Contender(bot, str(bot), cpu_per_game=cost, is_house=True, is_anchor=not bot)
        for bot, (_, cost) in enumerate(HOUSE)
    ]


def by_elo(rng: np.random.Generator, elos: Floats, costs: Floats) -> Playing:
    def playing(ids: list[int], games: int) -> tuple[RatedMatch, float]:
        return play(rng, ids, elos, games), games * (costs[ids].sum() + _REFEREE_SECONDS_PER_GAME)

    return playing


class Ladder:
    def __init__(self, bots: Sequence[Contender], playing: Playing, seed: int) -> None:
        self.bots = {bot.id: bot for bot in bots}
        self.ratings: dict[int, Estimate] = {}
        self.now = 0.0
        self.seconds_with = dict.fromkeys(self.bots, 0.0)
        self._anchors = {bot.id: bot.elo for bot in bots if bot.is_anchor}
        self._playing, self._rng, self._tally = playing, Random(seed), Tally()
        self._numbers = itertools.count()
        self._queue: list[tuple[bool, int, list[int], int]] = []
        self._running: list[tuple[float, int, RatedMatch]] = []
        self._last_played: dict[int, float] = {}

    def enter(self, bot: Contender) -> None:
        self.bots[bot.id], self.seconds_with[bot.id] = bot, 0.0

    def margin(self, bot: int) -> float:
        rating = self.ratings.get(bot)
        return rating.high - rating.elo if rating else np.inf

    def run(self, until: float) -> None:
        while self.step(until):
            pass
        self.now = max(self.now, until)

    def step(self, until: float = np.inf) -> bool:
        """Goes on to the end of the next match. False if none ends by then."""
        self._fill()
        while self._queue and len(self._running) < SLOTS:
            _, number, ids, games = heapq.heappop(self._queue)
            result, seconds = self._playing(ids, games)
            for bot in set(ids):
                self.seconds_with[bot] += seconds + _SECONDS_PER_MATCH
            heapq.heappush(self._running, (self.now + seconds + _SECONDS_PER_MATCH, number, result))
        if not self._running or self._running[0][0] > until:
            return False
        self.now, _, result = heapq.heappop(self._running)
        self._tally.add(result)
        for bot in result.players:
            self.bots[bot].pending -= len(result.ranks)
            self._last_played[bot] = self.now
        self.ratings = fit(self._tally, self._anchors)
        for bot, rating in self.ratings.items():
            each = self.bots[bot]
            each.take_rating(rating)
            each.waited = self.now - self._last_played[bot]
        return True

    def _fill(self) -> None:
        contenders = list(self.bots.values())
        while table := next_table(contenders, SEATS, self._rng):
            is_idle = table[0].is_house
            if sum(other <= is_idle for other, *_ in self._queue) >= _QUEUED:
                return
            games = match_length(table, balanced_games(SEATS), drawn_from=contenders)
            ids = [each.id for each in table]
            heapq.heappush(self._queue, (is_idle, next(self._numbers), ids, games))
            for each in table:
                each.pending += games
