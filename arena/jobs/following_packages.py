"""The scheduler's step for when no worker has a package that something is to be played with."""

from django.utils import timezone

from arena.competitions.models import Competition
from arena.friendlies import comparisons
from arena.friendlies.models import Comparison
from arena.lifecycle import alerts
from arena.matches import queue, runtime
from arena.matches.models import OPEN, Match
from arena.matches.workers import live_workers


def follow_all() -> None:
    # While the workers restart, nothing is known.
    if live_workers().exists():
        _alert_organisers()
        _end_stranded_friendlies()


def _alert_organisers() -> None:
    """Once entries close, a competition's alert is reviewed as it advances."""
    taking_entries = Competition.objects.filter(
        status=Competition.Status.OPEN, new_rules=None
    ).exclude(auto_start=True, deadline__lte=timezone.now())
    for competition in taking_entries.exclude(packages=[], alert=""):
        alerts.set_alert(competition, alerts.about_packages(competition))


def _end_stranded_friendlies() -> None:
    """They would use up their owners' quotas for ever."""
    kinds = [Match.Kind.TRY, Match.Kind.CHALLENGE]
    waiting = Match.objects.filter(status__in=OPEN, kind__in=kinds).exclude(packages="")
    for needed in set(waiting.values_list("packages", flat=True)):
        if runtime.is_withdrawn(needed.split()):
            why = "A package that it needed is no longer offered."
            queue.abandon(waiting.filter(packages=needed), why)
    for comparison in Comparison.objects.filter(status=Comparison.Status.RUNNING):
        if runtime.is_withdrawn(comparison.packages):
            comparisons.stop(comparison, Comparison.Status.FAILED)
