"""What a match of a competition will cost, judged by its ladder and its checks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from django.db.models import QuerySet, Sum

from arena.competitions.models import Competition, Entry
from arena.matches import queue
from arena.matches.models import Match

_RECENT_MATCHES = 100
_RECENT_CHECKS = 20
# Until stored matches show them: for each seat of a match, and for each seat of a game.
_START_SECONDS, _REFEREE_SECONDS = 0.01, 0.0005


@dataclass(frozen=True)
class Overhead:
    """The seconds for which a match holds its slot, beyond its bots' own CPU time."""

    per_match: float
    per_game: float

    @classmethod
    def usual(cls, players: int) -> "Overhead":
        return cls(players * _START_SECONDS, players * _REFEREE_SECONDS)

    def match_seconds(self, games: int, cpu_per_game: float) -> float:
        return self.per_match + games * (self.per_game + cpu_per_game)


class _Seen(NamedTuple):
    games: float
    seconds: float


def overhead_of(competition: Competition, entries: Sequence[Entry]) -> Overhead:
    """Checks are short and the ladder's matches long, so a line through both gives its parts."""
    usual = Overhead.usual(competition.players)
    if not competition.pk:
        return usual
    versions = sorted(filter(None, (entry.bot.playing_id for entry in entries)))
    latest = Match.objects.filter(key__in=map(queue.check_key, versions[-_RECENT_CHECKS:]))
    # The last checks come in the rush before the deadline, when the cores are crowded.
    checks = _seen(latest, lambda seconds: sorted(seconds)[len(seconds) // 4])
    if not (practice := _seen(competition.ladder.matches.all())):
        start = checks.seconds - checks.games * usual.per_game if checks else usual.per_match
        return Overhead(max(0, start), usual.per_game)
    start = min(usual.per_match, practice.seconds / 2)
    if checks and practice.games >= 2 * checks.games:
        slope = (practice.seconds - checks.seconds) / (practice.games - checks.games)
        start = min(max(0, checks.seconds - checks.games * slope), practice.seconds)
    return Overhead(start, (practice.seconds - start) / practice.games)


def _seen(
    matches: QuerySet[Match], typical: Callable[[list[float]], float] = fmean
) -> _Seen | None:
    """Of the last few."""
    last = matches.filter(result__isnull=False).order_by("-pk")[:_RECENT_MATCHES]
    rows = Match.objects.filter(pk__in=list(last.values_list("pk", flat=True)))
    figures = rows.annotate(cpu=Sum("seats__cpu_seconds", default=0))
    seen = [
        (games, (ended - began).total_seconds() - cpu)
        for games, began, ended, cpu in figures.values_list(
            "games", "started_at", "finished_at", "cpu"
        )
        if began and ended
    ]
    if not seen:
        return None
    return _Seen(fmean(games for games, _ in seen), max(0, typical([each for _, each in seen])))
