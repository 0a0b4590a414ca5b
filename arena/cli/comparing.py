"""Plays a comparison's batches on all cores of this machine."""

import contextlib
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field

import msgspec

import games
from arena.cli.output import say
from arena.cli.rated_play import Faults, Played, play_rated
from arena.cli.referees import OutOfTime, Referees
from arena.ratings.batches import batch_length, batch_seed, rotation
from arena.ratings.matchmaking import MATCH_SECONDS
from arena.ratings.sequential import DEFAULT_MARGIN, Conclusion, Evidence
from bots.match import MatchSpec, Player
from bots.repeats import remedy


@dataclass
class LocalComparison:
    template: MatchSpec
    """Its players are NEW and OLD, and its seed is the one from which each batch's is derived."""
    opponents: Sequence[Player]
    seats: int
    margin: float = DEFAULT_MARGIN
    evidence: Evidence = field(default_factory=Evidence)
    faults: Faults = field(default_factory=Faults)
    _seconds: float = 0.0

    @property
    def conclusion(self) -> Conclusion:
        return self.evidence.conclude(self.margin)

    def run(self, referees: Referees, deadline: float, games_each: float | None = None) -> None:
        """Plays until the deadline, unless there is a verdict or nothing new to play before.

        With `games_each`, which may be infinite, that many games take the place of a verdict.
        """
        tables = rotation(self.opponents, self.seats)
        waiting: deque[list[Future[Played]]] = deque()
        read = 0
        with contextlib.suppress(OutOfTime):
            while read % len(tables) or not self._is_over(len(tables), games_each):
                while len(waiting) < 1 + (referees.jobs + 1) // 2:
                    specs = self._specs(read + len(waiting), tables)
                    waiting.append([referees.submit(play_rated, spec) for spec in specs])
                # In order: taking the quickest first could favour one kind of result.
                new, old = (referees.result(job, deadline) for job in waiting.popleft())
                self._read(new, old, read % len(tables))
                read += 1

    def show_figures(self, against: Sequence[str], heading: str) -> None:
        result = self.conclusion
        if result.games:
            interval = f"{result.low:+.0f} to {result.high:+.0f}"
            opponents = ", ".join(against)
            say(f"{heading}: {result.elo:+.0f} Elo (95% interval {interval})")
            say(f"Games: {result.games:,} each, at {self.seats} seats, against {opponents}")
        if result.repeats > result.games:
            left_out = f"{result.repeats:,} more only repeated those, and are left out."
            say(f"{left_out} {remedy(games.get(self.template.game))}")

    def _is_over(self, tables: int, games_each: float | None) -> bool:
        evidence = self.evidence
        if games_each is None:
            return evidence.is_over(tables, self.margin)
        return evidence.games >= games_each or all(map(evidence.is_exhausted, range(tables)))

    def _specs(self, number: int, tables: list[list[Player]]) -> list[MatchSpec]:
        table = number % len(tables)
        length = batch_length(self.seats, self.evidence, table, self._seconds)
        seed = batch_seed(self.template.seed, number)
        return [
            msgspec.structs.replace(
                self.template, players=[own, *tables[table]], games=length, seed=seed
            )
            for own in self.template.players
        ]

    def _read(self, new: Played, old: Played, table: int) -> None:
        self.evidence.add(new.table, old.table, table)
        for played in (new, old):
            self._seconds += _weight(played)
            self.faults.add(played)


def _weight(played: Played) -> float:
    """What to count for a match. Without the sandbox, starting the bots can take seconds.

    Counted in full, that would keep every batch as short as the first. This way batches grow
    until they play for about as long as they take to start.
    """
    playing = played.seconds - played.starting_seconds
    return playing / max(1, played.starting_seconds / MATCH_SECONDS)
