"""How long a version's owner will wait for a narrower interval, as the site is loaded now."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.conf import settings
from django.db.models import Sum
from django.utils import timezone

from arena.competitions.models import Competition
from arena.ladders.matchmaking import contenders_of
from arena.matches.models import OPEN, RATED, Match, Priority
from arena.matches.pace import roughly
from arena.matches.workers import capacity
from arena.ratings import forecast
from arena.ratings.forecast import Step
from arena.ratings.matchmaking import REFEREE_SECONDS
from arena.submissions.models import Version

MARGINS = (100, 50, 20)
_RECENT_MATCHES = 20


@dataclass(frozen=True)
class Forecast:
    steps: list[Step]
    """Empty if the version has them all, or its ladder does not play it now."""

    @property
    def words(self) -> str:
        # Of those that take equally long, only the narrowest is worth telling.
        margins = {roughly(s.seconds): s.margin for s in self.steps if s.seconds is not None}
        coming = [f"±{margin:g} in about {wait}" for wait, margin in margins.items()]
        sentences = [f"At the site's present pace: {', '.join(coming)}."] if coming else []
        if beyond := next((step for step in self.steps if step.seconds is None), None):
            sentences.append(
                f"±{beyond.margin:g} takes about {beyond.games:,} games, "
                "and the ladder will stop before that."
            )
        return " ".join(sentences)


def forecast_for(
    competition: Competition, version: Version, margins: Sequence[float] = MARGINS
) -> Forecast:
    rating = competition.ladder.ratings.filter(version=version).first()
    estimate = rating.estimate if rating else None
    now = (estimate.high - estimate.low) / 2 if estimate else math.inf
    if now <= min(margins) or not (slots := _share_of_slots(competition)):
        return Forecast([])
    contenders = contenders_of(competition)
    if not (bot := next((each for each in contenders if each.id == version.pk), None)):
        return Forecast([])
    slots /= _slowness(competition)
    steps = forecast.forecast(bot, now, contenders, competition.players, slots, margins)
    deadline = competition.deadline
    left = (deadline - timezone.now()).total_seconds() if deadline else math.inf
    return Forecast(
        [step if (step.seconds or 0) < left else replace(step, seconds=None) for step in steps]
    )


def _slowness(competition: Competition) -> float:
    """How much longer than planned the last matches took, as on a busy host or if bots sleep."""
    last = competition.ladder.matches.filter(result__isnull=False).order_by("-pk")
    recent = Match.objects.filter(pk__in=list(last.values_list("pk", flat=True)[:_RECENT_MATCHES]))
    rows = recent.annotate(cpu=Sum("seats__cpu_seconds", default=0))
    took = planned = 0.0
    for began, ended, games, cpu in rows.values_list("started_at", "finished_at", "games", "cpu"):
        if began and ended:
            took += (ended - began).total_seconds()
            planned += cpu + games * competition.players * REFEREE_SECONDS
    return max(1, took / planned) if planned else 1


def _share_of_slots(competition: Competition) -> float:
    is_playing = Competition.objects.practising().filter(pk=competition.pk).exists()
    if not (settings.ARENA_LADDER and is_playing):
        return 0
    rivals = Match.objects.filter(status__in=OPEN, kind__in=RATED, priority__lt=Priority.IDLE)
    rivals = rivals.filter(pool__paused=False).exclude(pool=competition.ladder_id)
    return capacity() / (1 + rivals.values("party").distinct().count())
