"""Plays a search's rounds on all cores, and then compares its result with the bot as it was."""

import contextlib
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
import numpy as np

from arena.cli.comparing import LocalComparison
from arena.cli.local import explained
from arena.cli.output import BadInput, progress_by_share
from arena.cli.rated_play import Faults, Played, play_rated
from arena.cli.referees import OutOfTime, Referees
from arena.cli.tune.variants import Variants
from arena.ratings.batches import batch_seed, rotation
from arena.ratings.ranges import Values
from arena.ratings.search import Search
from bots.match import MatchSpec, Player

# The rest of the budget measures the gain.
_SHARE_OF_SEARCH = 0.7
# A round may run over, but not by more than this.
_LATEST_END_OF_SEARCH = 0.85
_ROUNDS = 30
_MOST_GAMES_IN_A_MATCH = 2000
# From the run's seed come two, so that no deal of the search is dealt again when measuring.
_SEARCHING, _MEASURING = -1, -2


@dataclass(frozen=True)
class Budget:
    """Either time or games: the other is infinite."""

    start: float
    seconds: float
    games: float = math.inf

    def time_at(self, share: float) -> float:
        return self.start + share * self.seconds

    def spent(self, games: int) -> float:
        return max((time.monotonic() - self.start) / self.seconds, games / self.games)


class Tuning:
    def __init__(
        self, template: MatchSpec, variants: Variants, opponents: Sequence[Player], seats: int
    ) -> None:
        """The template's one player is the bot as it is."""
        self._template, self._variants, self._seats = template, variants, seats
        self._tables = rotation(opponents, seats)
        self._seed = batch_seed(template.seed, _SEARCHING)
        self._games = 0
        self._seconds_playing = self._seconds_starting = 0.0
        self._matches = 0
        self.faults = Faults()
        self.search = Search(variants.ranges, variants.own, int.from_bytes(self._seed[:4]))
        self.comparison = LocalComparison(template, opponents, seats, faults=self.faults)

    def run(self, referees: Referees, budget: Budget) -> None:
        with progress_by_share("Tuning") as show, contextlib.suppress(KeyboardInterrupt):
            evidence = self.comparison.evidence
            referees.while_waiting = lambda: show(budget.spent(self._games + 2 * evidence.games))
            with contextlib.suppress(OutOfTime):
                while (left := _SHARE_OF_SEARCH - budget.spent(self._games)) > 0:
                    self._play_round(referees, budget, left)
            self._measure(referees, budget)

    def _play_round(self, referees: Referees, budget: Budget, left: float) -> None:
        """All candidates get the same deals, seats and opponents."""
        candidates = self.search.candidates
        # Few candidates on many cores play several matches at each table.
        tables = self._tables * math.ceil(referees.jobs / len(candidates) / len(self._tables))
        length = self._length(len(candidates) * len(tables), referees.jobs, budget, left)
        seed = batch_seed(self._seed, self.search.rounds)
        jobs = {}
        for values in candidates:
            own = self._player(values, f"{self._variants.label} with other values")
            specs = (
                self._spec([own, *table], length, batch_seed(seed, number))
                for number, table in enumerate(tables)
            )
            jobs[values] = [referees.submit(play_rated, spec) for spec in specs]
        try:
            deadline = budget.time_at(_LATEST_END_OF_SEARCH)
            results = {
                values: [self._count(referees.result(job, deadline)) for job in own_jobs]
                for values, own_jobs in jobs.items()
            }
        finally:
            for own_jobs in jobs.values():
                for job in own_jobs:
                    job.cancel()
        if not self.search.rounds:
            self._refuse_if_broken([played for own in results.values() for played in own])
        self.search.tell({values: _score(own) for values, own in results.items()})

    def _length(self, matches: int, cores: int, budget: Budget, left: float) -> int:
        """Games for each match of a round, so that the rounds to come share what is `left`."""
        share = left / max(_ROUNDS - self.search.rounds, 1)
        if budget.games < math.inf:
            # The survey has twice the candidates of other rounds.
            games = share * budget.games / matches * (1 if self.search.rounds else 2)
        elif self._games:
            seconds = share * budget.seconds * cores / matches
            starting = self._seconds_starting / self._matches
            # Where bots are slow to start, as without the sandbox, there are fewer rounds.
            playing = max(seconds - starting, min(3 * starting, seconds * left / share))
            games = playing * self._games / self._seconds_playing
        else:
            games = 0  # The bots may be slow.
        games = min(games, _MOST_GAMES_IN_A_MATCH)
        return self._seats * max(1, math.ceil(games / self._seats))

    def _count(self, played: Played) -> Played:
        self._games += len(played.table.ranks)
        self._matches += 1
        self._seconds_starting += played.starting_seconds
        self._seconds_playing += played.seconds - played.starting_seconds
        self.faults.add(played)
        return played

    def _refuse_if_broken(self, survey: list[Played]) -> None:
        """A search would measure nothing, and take all its time over that."""
        if all(played.table.faulted[:, 0].all() for played in survey):
            failure = next(filter(None, (played.failures[0] for played in survey)))
            raise BadInput(
                f"{self._variants.label} faulted in every game, whatever its values. "
                f"The first time: {explained(failure)}"
            )

    def _measure(self, referees: Referees, budget: Budget) -> None:
        """To the end of the budget: stopping at a verdict would overstate the gain."""
        players = [self._player(self.search.best, "The tuned bot"), *self._template.players]
        seed = batch_seed(self._template.seed, _MEASURING)
        self.comparison.template = self._spec(players, self._seats, seed)
        games_each = (1 - _SHARE_OF_SEARCH) * budget.games / 2
        self.comparison.run(referees, budget.time_at(1), games_each)

    def _player(self, values: Values, label: str) -> Player:
        return Player(label, self._variants.with_values(values))

    def _spec(self, players: list[Player], games: int, seed: bytes) -> MatchSpec:
        return msgspec.structs.replace(self._template, players=players, games=games, seed=seed)


def _score(matches: list[Played]) -> float:
    """The share of its duels that the first player won. Each table counts alike."""
    shares = []
    for played in matches:
        points, rated = played.table.half_points[:, 0, 1:], played.table.rated[:, 0, 1:]
        shares.append((points * rated).sum() / 2 / max(rated.sum(), 1))
    return float(np.mean(shares))
