"""Plays a search's rounds on all cores, and then compares its result with the bot as it was."""

import contextlib
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice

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
_TOO_LITTLE_FOR_A_ROUND = 0.01
_FEWEST_ROUNDS, _ROUNDS = 4, 30
_FEWEST_GAMES_IN_A_MATCH, _MOST_GAMES_IN_A_MATCH = 16, 2000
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
        self._seconds_playing, self._seconds_to_start = 0.0, math.inf
        self.faults = Faults()
        self.search = Search(variants.ranges, variants.own, int.from_bytes(self._seed[:4]))
        self.comparison = LocalComparison(template, opponents, seats, faults=self.faults)

    @property
    def has_changed(self) -> bool:
        return self.search.best != self._variants.own

    def run(self, referees: Referees, budget: Budget) -> None:
        with progress_by_share("Tuning") as show, contextlib.suppress(KeyboardInterrupt):
            evidence = self.comparison.evidence
            referees.while_waiting = lambda: show(budget.spent(self._games + 2 * evidence.games))
            with contextlib.suppress(OutOfTime):
                if budget.seconds < math.inf:
                    self._take_the_pace(referees, budget)
                while (left := self._left(budget)) > _TOO_LITTLE_FOR_A_ROUND:
                    self._play_round(referees, budget, left)
            self._measure(referees, budget)

    def _left(self, budget: Budget) -> float:
        return _SHARE_OF_SEARCH - budget.spent(self._games)

    def _play_round(self, referees: Referees, budget: Budget, left: float) -> None:
        """All candidates get the same deals, seats and opponents."""
        candidates = self.search.candidates
        # Few candidates on many cores play several matches at each table.
        tables = self._tables * math.ceil(referees.jobs / len(candidates) / len(self._tables))
        length = self._length(len(candidates) * len(tables), referees.jobs, budget, left)
        seed = batch_seed(self._seed, self.search.rounds)
        label, specs = f"{self._variants.label} with other values", []
        for own in (self._player(values, label) for values in candidates):
            for number, table in enumerate(tables):
                specs.append(self._spec([own, *table], length, batch_seed(seed, number)))
        results, each = self._play(referees, budget, specs), len(tables)
        if not self.search.rounds:
            self._refuse_if_broken(results)
        scores = [_score(results[at : at + each]) for at in range(0, len(results), each)]
        self.search.tell(dict(zip(candidates, scores, strict=True)))

    def _take_the_pace(self, referees: Referees, budget: Budget) -> None:
        """With a match more than there are cores, since a worker's first is slow to start."""
        tables = islice(cycle(self._tables), referees.jobs + 1)
        own = self._template.players
        specs = [self._spec([*own, *table], self._seats, self._seed) for table in tables]
        self._play(referees, budget, specs)

    def _play(self, referees: Referees, budget: Budget, specs: list[MatchSpec]) -> list[Played]:
        jobs = [referees.submit(play_rated, spec) for spec in specs]
        try:
            deadline = budget.time_at(_LATEST_END_OF_SEARCH)
            return [self._count(referees.result(job, deadline)) for job in jobs]
        finally:
            for job in jobs:
                job.cancel()

    def _length(self, matches: int, cores: int, budget: Budget, left: float) -> int:
        """Games for each match of a round, so that the rounds to come share what is `left`.

        Where starting the bots would take most of a match, there are fewer and longer rounds.
        """
        rounds = self.search.rounds
        if budget.games < math.inf:
            games, fewest = left * budget.games / matches, float(_FEWEST_GAMES_IN_A_MATCH)
            starting = 0.0
        else:
            # All in the games that could be played in that time.
            pace = self._games / self._seconds_playing
            games = left * budget.seconds * cores / matches * pace
            starting = fewest = self._seconds_to_start * pace
        # The survey has twice the candidates of other rounds.
        planned = games / max(_ROUNDS - rounds, 1) * (1 if rounds else 2) - starting
        most = games / max(_FEWEST_ROUNDS - rounds, 1) - starting
        length = min(max(planned, fewest), most, _MOST_GAMES_IN_A_MATCH)
        return self._seats * max(1, round(length / self._seats))

    def _count(self, played: Played) -> Played:
        self._games += len(played.table.ranks)
        self._seconds_to_start = min(self._seconds_to_start, played.starting_seconds)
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
        """To the end of the budget: stopping at a verdict would overstate any gain."""
        players = [self._player(self.search.best, "The tuned bot"), *self._template.players]
        seed = batch_seed(self._template.seed, _MEASURING)
        self.comparison.template = self._spec(players, self._seats, seed)
        games_each = (1 - _SHARE_OF_SEARCH) * budget.games / 2
        self.comparison.run(referees, budget.time_at(1), games_each if self.has_changed else None)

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
