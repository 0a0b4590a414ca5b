"""Which workers are alive."""

import contextlib
from collections.abc import Collection, Iterable
from datetime import timedelta
from platform import python_version

from django.conf import settings
from django.db.models import QuerySet, Sum
from django.db.models.functions import Now

from arena.matches.models import Worker
from bots.packages import ALWAYS_THERE, PackageError, versions


def lease() -> timedelta:
    """How long a silent worker keeps its match, and counts as alive."""
    return timedelta(seconds=settings.ARENA_LEASE_SECONDS)


def installed(names: Iterable[str]) -> dict[str, dict[str, str]]:
    """Those that this host has, each with its own version and those of its dependencies."""
    found = {}
    for name in names:
        with contextlib.suppress(PackageError):
            found[name] = versions([name])
    return found


def usable(tested: Collection[str] | None) -> Collection[str]:
    """The packages that a worker plays with. Untested, those on offer that are installed."""
    return list(installed(settings.ARENA_BOT_PACKAGES)) if tested is None else tested


def report_alive(
    name: str, slots: int, sandbox_mode: str, packages: Collection[str] | None = None
) -> None:
    fields = {"slots": slots, "sandbox_mode": sandbox_mode, "seen_at": Now()}
    fields |= {"python": python_version(), "packages": installed([ALWAYS_THERE, *usable(packages)])}
    if not Worker.objects.filter(name=name).update(**fields):
        Worker.objects.bulk_create([Worker(name=name, **fields)], ignore_conflicts=True)


def live_workers() -> QuerySet[Worker]:
    # Times come from the database, since the clocks of several hosts may disagree.
    return Worker.objects.filter(seen_at__gt=Now() - lease())


def capacity() -> int:
    """How many matches the live workers can play at once."""
    return live_workers().aggregate(slots=Sum("slots"))["slots"] or 0
