"""How a running part shows that it is alive."""

import contextlib
import os
import socket
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Now

from arena import installed_games
from arena.matches.workers import lease
from arena.operations.models import Scheduler


def live_schedulers() -> QuerySet[Scheduler]:
    return Scheduler.objects.filter(seen_at__gt=Now() - max(lease(), timedelta(seconds=15)))


def note_scheduler_alive() -> None:
    rules = {name: game.rules for name, game in installed_games.by_name().items()}
    fields = {"seen_at": Now(), "rules": rules}
    Scheduler.objects.update_or_create(name=_scheduler_name(), defaults=fields)
    touch_alive_file("scheduler")


def note_scheduler_stopped() -> None:
    Scheduler.objects.filter(name=_scheduler_name()).delete()


def _scheduler_name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def touch_alive_file(part: str) -> None:
    """A container's health check reads its age, which is cheaper than starting Python."""
    with contextlib.suppress(OSError):
        (settings.ARENA_DATA / f"{part}.alive").touch()
