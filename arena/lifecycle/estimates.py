"""How long the finals will take."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db.models import Avg, Count, F, Q
from django.db.models.functions import Now

from arena.competitions.models import Competition, Entry
from arena.finals import formats, freezing, state
from arena.finals.formats import Plan
from arena.grading.progress import games_to_come
from arena.lifecycle.costs import Overhead, overhead_of
from arena.lifecycle.rates import Rate, rate_seen
from arena.matches.models import Match
from arena.matches.workers import capacity

# From a round's last result to the first match of the next, until that has been seen.
_DRAW_SECONDS, _DRAW_SECONDS_PER_ENTRY = 0.15, 0.001
_LONG_SECONDS = 12 * 3600
# Whole matches and the waits between rounds keep twice the cores from halving a time exactly.
_ABOUT_HALF = 0.55
MOST_CORES = 4096


@dataclass(frozen=True)
class Duration:
    seconds: float
    cores_to_halve: int | None
    """In all. None if no number would, as when few matches can be played side by side."""
    shortest_seconds: float
    """With any number of cores."""

    @classmethod
    def of(cls, seconds_on: Callable[[int], float], cores: int) -> "Duration":
        seconds, more = seconds_on(cores), range(2 * cores, MOST_CORES + 1)
        at = bisect_left(more, True, key=lambda each: seconds_on(each) <= _ABOUT_HALF * seconds)
        enough = more[at] if seconds and at < len(more) else None
        return cls(round(seconds, 1), enough, round(seconds_on(max(cores, MOST_CORES)), 1))


@dataclass(frozen=True)
class TimeEstimate:
    entries: int
    rounds: int
    rounds_drawn: int
    matches: int
    matches_played: int
    games_per_match: int
    workers: int
    """Matches that can be played at once. With none, the time is given for one."""
    left: Duration
    """Assessments are included. Until the finals have begun, other work for the slots is not."""
    may_end_sooner: bool
    """Ladder finals stop once the prize places are settled."""

    @property
    def seconds_left(self) -> float:
        return self.left.seconds

    @property
    def is_long(self) -> bool:
        return self.seconds_left > _LONG_SECONDS

    @property
    def percent(self) -> int:
        return 100 * self.matches_played // self.matches if self.matches else 100


def estimate(competition: Competition) -> TimeEstimate:
    """Before the finals, as if they began now with the entries so far. It gives away no result."""
    finalists = finalists_of(competition)
    if competition.plan is None:
        format = formats.load(freezing.plan_for(competition, finalists), b"")
    else:
        format = state.format_of(competition)
    counts = state.tables_of(competition).aggregate(
        drawn=Count("pk", filter=Q(is_bye=False)), played=Count("match__result")
    )
    drawn, workers = competition.rounds.count(), capacity()
    to_come = [counts["drawn"] - counts["played"]]
    to_come += format.matches_by_round()[drawn:] if finalists else []
    if competition.status in (Competition.Status.FINISHED, Competition.Status.CANCELLED):
        to_come = [0]

    cpu = table_cpu(competition, finalists)
    guessed = guess(format.plan, overhead_of(competition, finalists), cpu)
    rate = rate_seen(competition, guessed, sum(to_come))
    graded = games_to_come(competition, len(finalists)) * rate.wave / format.plan.games
    under_way = min(_seconds_under_way(competition), 0.9 * rate.wave)
    return TimeEstimate(
        entries=len(finalists),
        rounds=drawn + len(to_come) - 1,
        rounds_drawn=drawn,
        matches=counts["played"] + sum(to_come),
        matches_played=counts["played"],
        games_per_match=format.plan.games,
        workers=workers,
        left=Duration.of(
            lambda slots: max(0, rate.seconds_for(to_come, slots) + graded / slots - under_way),
            max(1, workers),
        ),
        may_end_sooner=competition.format == Competition.Format.LADDER and len(to_come) > 1,
    )


def finalists_of(competition: Competition) -> list[Entry]:
    """Until the finals begin, those who would be. With only what an estimate reads of them."""
    entries = Entry.objects.filter(competition=competition).select_related("bot__playing")
    entries = entries.only("role", "team", "bot__owner", "bot__playing__cpu_per_game")
    return list(entries.playing().entrants() if competition.plan is None else entries.finalists())


def table_cpu(competition: Competition, finalists: Sequence[Entry]) -> float:
    """Seconds for one game. Fillers take the other seats, and next to no time."""
    seats = min(competition.players, len({entry.entrant for entry in finalists}))
    return seats * freezing.cpu_per_game(competition, finalists)


def guess(plan: Plan, overhead: Overhead, cpu_per_game: float) -> Rate:
    draw = _DRAW_SECONDS + _DRAW_SECONDS_PER_ENTRY * len(plan.entrants)
    return Rate(overhead.match_seconds(plan.games, cpu_per_game), draw)


def _seconds_under_way(competition: Competition) -> float:
    """So that the time left runs down during long matches too."""
    running = Match.objects.filter(
        status=Match.Status.RUNNING, pool=competition.finals_id, held_until__gt=Now()
    )
    mean = running.aggregate(mean=Avg(Now() - F("started_at")))["mean"]
    return max(0.0, mean.total_seconds()) if mean else 0
