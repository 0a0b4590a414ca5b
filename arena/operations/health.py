"""The state of the site, for the operator's page and for Prometheus."""

import shutil
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models import Count, Min, Q, QuerySet, Sum
from django.utils import timezone

from arena.matches.models import REVIEWS, Match, Priority, Worker
from arena.matches.nudges import MATCH_QUEUE, URGENT_QUEUE
from arena.matches.workers import live_workers
from arena.operations import retention
from arena.operations.heartbeats import live_schedulers
from arena.play import models as play

_WINDOW = timedelta(minutes=1)
_LITTLE_DISK = 500 * 2**20
_LONG_WAIT_SECONDS = 60


@dataclass(frozen=True)
class Queue:
    name: str
    waiting: int
    oldest_seconds: float


@dataclass(frozen=True)
class Health:
    queues: list[Queue]
    running: int
    hand_games: int
    workers: list[Worker]
    schedulers: int
    games_per_second: float
    retrying: int
    failed: int
    database_bytes: int
    replay_bytes: int
    replay_budget_bytes: int
    free_bytes: int

    @property
    def warnings(self) -> list[str]:
        checks = [
            (not self.workers, "No worker is alive, so nothing is checked or played."),
            (not self.schedulers, "No scheduler is alive, so ratings and rounds stand still."),
            (self.failed > 0, "Some matches failed too often and were given up."),
            (self.queues[0].oldest_seconds > _LONG_WAIT_SECONDS, "Uploads wait over a minute."),
            (self.free_bytes < _LITTLE_DISK, "The data folder's disk is nearly full."),
        ]
        return [warning for applies, warning in checks if applies]


def measure() -> Health:
    queued = Match.objects.filter(status=Match.Status.QUEUED)
    # Reviews that pile up hold up no upload.
    urgent = Q(priority__lt=Priority.BACKGROUND) & ~REVIEWS
    recent = Match.objects.filter(finished_at__gt=timezone.now() - _WINDOW).aggregate(
        games=Sum("games", filter=Q(status=Match.Status.FINISHED), default=0)
    )
    return Health(
        queues=[
            _queue(URGENT_QUEUE, queued.filter(urgent)),
            _queue(MATCH_QUEUE, queued.exclude(urgent)),
        ],
        running=Match.objects.filter(status=Match.Status.RUNNING).count(),
        hand_games=play.HandGame.objects.filter(play.OPEN).count(),
        workers=list(live_workers().order_by("name")),
        schedulers=live_schedulers().count(),
        games_per_second=recent["games"] / _WINDOW.total_seconds(),
        retrying=queued.filter(failures__gt=0).count(),
        failed=given_up().count(),
        database_bytes=_database_bytes(),
        replay_bytes=retention.prunable_bytes(),
        replay_budget_bytes=retention.budget_bytes(),
        free_bytes=shutil.disk_usage(settings.ARENA_DATA).free,
    )


def given_up() -> QuerySet[Match]:
    return Match.objects.filter(status=Match.Status.FAILED, cancelled=False)


def _queue(name: str, matches: QuerySet[Match]) -> Queue:
    found = matches.aggregate(waiting=Count("id"), since=Min("created_at"))
    age = (timezone.now() - found["since"]).total_seconds() if found["since"] else 0
    return Queue(name, found["waiting"], age)


def _database_bytes() -> int:
    if connection.vendor == "sqlite":
        files = [Path(f"{connection.settings_dict['NAME']}{end}") for end in ("", "-wal")]
        return sum(file.stat().st_size for file in files if file.exists())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])
