"""How long the finals will take, from the CPU time that the entries have been seen to use."""

import math
from dataclasses import dataclass
from statistics import fmean

from django.db.models import Sum

from arena.competitions.models import Competition, Entry
from arena.finals import formats, freezing, state
from arena.grading.progress import games_to_come
from arena.matches.models import Match, Pool
from arena.matches.workers import capacity

# The referee's own time for each seat of a game, until this competition's matches have shown it.
_REFEREE_SECONDS = 0.001
# From a round's last result to the first match of the next.
_BETWEEN_ROUNDS_SECONDS = 1.0
_RECENT_MATCHES = 30
_LONG_SECONDS = 12 * 3600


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
    seconds_left: float
    """Assessments are included. Other competitions' matches and ladders may add to it."""
    may_end_sooner: bool
    """Ladder finals stop once the prize places are settled."""

    @property
    def is_long(self) -> bool:
        return self.seconds_left > _LONG_SECONDS

    @property
    def percent(self) -> int:
        return 100 * self.matches_played // self.matches if self.matches else 100


def estimate(competition: Competition) -> TimeEstimate:
    """Before the finals, as if they began now with the entries so far. It gives away no result."""
    entries = Entry.objects.filter(competition=competition).select_related("bot__playing")
    if competition.plan is None:
        finalists = list(entries.playing().entrants())
        format = formats.load(freezing.plan_for(competition, finalists), b"")
    else:
        finalists, format = list(entries.finalists()), state.format_of(competition)
    tables = state.tables_of(competition)
    played = tables.filter(match__result__isnull=False).count()
    drawn, workers = competition.rounds.count(), capacity()

    to_come = [state.unplayed(tables).count()]
    to_come += format.matches_by_round()[drawn:] if finalists else []
    if competition.status in (Competition.Status.FINISHED, Competition.Status.CANCELLED):
        to_come = [0]
    per_game = _seconds_per_game(competition, finalists)
    slots = max(1, workers)
    seconds = sum(
        math.ceil(matches / slots) * format.plan.games * per_game + _BETWEEN_ROUNDS_SECONDS
        for matches in to_come
        if matches
    )
    seconds += games_to_come(competition, len(finalists)) * per_game / slots
    return TimeEstimate(
        entries=len(finalists),
        rounds=drawn + len(to_come) - 1,
        rounds_drawn=drawn,
        matches=played + sum(to_come),
        matches_played=played,
        games_per_match=format.plan.games,
        workers=workers,
        seconds_left=round(seconds, 1),
        may_end_sooner=competition.format == Competition.Format.LADDER and len(to_come) > 1,
    )


def _seconds_per_game(competition: Competition, finalists: list[Entry]) -> float:
    if recent := _recent(competition.finals):
        return fmean(seconds / games for seconds, _, games in recent)
    referee = [max(0, seconds - cpu) / games for seconds, cpu, games in _recent(competition.ladder)]
    seats = min(competition.players, len({entry.entrant for entry in finalists}))
    return seats * freezing.cpu_per_game(competition, finalists) + fmean(
        referee or [_REFEREE_SECONDS * competition.players]
    )


def _recent(pool: Pool) -> list[tuple[float, float, int]]:
    """For the last few finished matches: their seconds, their bots' CPU seconds and their games."""
    last = pool.matches.filter(result__isnull=False).order_by("-pk")[:_RECENT_MATCHES]
    matches = Match.objects.filter(pk__in=list(last.values_list("pk", flat=True)))
    figures = matches.annotate(cpu=Sum("seats__cpu_seconds")).values_list("seconds", "cpu", "games")
    return [(seconds or 0, cpu or 0, games) for seconds, cpu, games in figures]
