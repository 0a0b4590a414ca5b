"""Which workers are alive."""

from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet, Sum
from django.db.models.functions import Now

from arena.matches.models import Worker


def lease() -> timedelta:
    """How long a silent worker keeps its match, and counts as alive."""
    return timedelta(seconds=settings.ARENA_LEASE_SECONDS)


def report_alive(name: str, slots: int, sandbox_mode: str) -> None:
    fields = {"slots": slots, "sandbox_mode": sandbox_mode, "seen_at": Now()}
    if not Worker.objects.filter(name=name).update(**fields):
        Worker.objects.bulk_create([Worker(name=name, **fields)], ignore_conflicts=True)


def live_workers() -> QuerySet[Worker]:
    # Times come from the database, since the clocks of several hosts may disagree.
    return Worker.objects.filter(seen_at__gt=Now() - lease())


def capacity() -> int:
    """How many matches the live workers can play at once."""
    return live_workers().aggregate(slots=Sum("slots"))["slots"] or 0
