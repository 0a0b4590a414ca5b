"""One event, and where its time and CPU went."""

import os
import statistics
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Any

from django.db import connection, transaction

from arena.accounts.models import User
from arena.competitions import configuring, entering
from arena.competitions.models import Competition
from arena.finals.models import Table
from arena.lifecycle import control
from arena.matches.models import FAULTED, Match, Seat
from arena.matches.workers import capacity
from arena.operations import worker_role
from arena.submissions.versions import conclude_check
from benchmarks.harness.clock_users import sleeper
from benchmarks.harness.processes import children, cpu_seconds, family
from benchmarks.harness.servers import Postgres, Redis
from benchmarks.harness.site import Site
from benchmarks.harness.waiting import wait_for
from benchmarks.many_slots import network

_SEATS, _GAMES = 3, 6
_CLAIMS = """
    SELECT sum(calls), sum(rows) FROM pg_stat_statements
    WHERE query LIKE 'UPDATE "matches_match" SET%"attempt" = %"started_at" = %'
"""
# Without PostgreSQL's own checks of foreign keys.
_QUERIES = "SELECT sum(calls) FROM pg_stat_statements WHERE query NOT LIKE '%FOR KEY SHARE%'"
_CONNECTIONS = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'"


class Finals:
    def __init__(self, site: Site, postgres: Postgres, redis: Redis, hosts: list[str]) -> None:
        self._site, self._postgres, self._redis, self._hosts = site, postgres, redis, hosts
        self._organiser = User.objects.create(username="organiser", is_organiser=True)
        _ask("CREATE EXTENSION pg_stat_statements")

    def play(self, slots: int, entries: int, rounds: int, seconds: float) -> dict[str, str]:
        competition = self._create(entries, rounds, seconds / _SEATS / _GAMES)
        workers = [self._start_worker(host, slots // len(self._hosts)) for host in self._hosts]
        scheduler = self._site.start("beat").pid
        wait_for(lambda: capacity() == slots, "the workers")
        _wait_until_idle(workers)
        control.start(competition, self._organiser)
        wait_for(competition.finals.matches.exists, "the first round", every=0.02)
        _ask("SELECT pg_stat_statements_reset()")
        before, machine_before = self._cpu(workers, scheduler), _machine_ticks()
        connections = []

        def is_over() -> bool:
            connections.append(_ask(_CONNECTIONS)[0])
            return Competition.objects.filter(pk=competition.pk, status="finished").exists()

        wait_for(is_over, "the event to end", seconds=3600, every=0.5)
        cpu = {part: used - before[part] for part, used in self._cpu(workers, scheduler).items()}
        busy, ticks = (
            now - then for now, then in zip(_machine_ticks(), machine_before, strict=True)
        )
        tried, claimed = _ask(_CLAIMS)
        (queries,) = _ask(_QUERIES)
        self._site.stop()
        matches = competition.finals.matches.all()
        count = matches.count()
        return _timing(competition, slots, seconds) | {
            "The machine's cores were busy": f"{busy / ticks:.0%}",
            "… with this site": f"{sum(cpu.values()) * os.sysconf('SC_CLK_TCK') / ticks:.0%}",
            **{f"CPU for a match: {part}": f"{1000 * cpu[part] / count:.1f} ms" for part in cpu},
            "Queries for a match": f"{queries / count:.0f}",
            "Claims lost to another slot, for each won": f"{(tried - claimed) / claimed:.2f}",
            "Most connections": str(max(connections)),
            "Matches played twice, and bots at fault": f"{matches.filter(attempt__gt=1).count()}, "
            f"{Seat.objects.filter(FAULTED, match__in=matches).count()}",
        }

    @transaction.atomic
    def _create(self, entries: int, rounds: int, nap: float) -> Competition:
        slug = f"cup-{Competition.objects.count()}"
        competition = configuring.create_competition(
            self._organiser,
            slug=slug,
            name=slug,
            game="no-thanks",
            format="swiss",
            players=_SEATS,
            games_per_match=_GAMES,
            swiss_rounds=rounds,
            limits={"time_ms": 500 + round(2000 * nap)},
        )
        for number in range(entries):
            user = User.objects.get_or_create(username=f"student{number:04}")[0]
            competition.members.create(user=user)
            version = entering.enter_bot(user, competition, slug, "bot.py", sleeper(nap, number))
            conclude_check(version, True, "", 0.001)
        Match.objects.filter(kind=Match.Kind.CHECK).delete()
        return competition

    def _start_worker(self, host: str, slots: int) -> int:
        url = f"postgres://{worker_role.name()}:benchmark@{network.SERVERS}/postgres"
        own = {"ARENA_DATA": str(self._site.folder / host), "ARENA_WORKER_PASSWORD": ""}
        with network.inside(host):
            return self._site.start("worker", DATABASE_URL=url, ARENA_WORKERS=str(slots), **own).pid

    def _cpu(self, workers: list[int], scheduler: int) -> dict[str, float]:
        own = [pid for worker in workers for pid in (worker, *children(worker))]
        below = {pid for worker in workers for pid in family(worker)} - set(own)
        return {
            "sandbox and bots": cpu_seconds(below),
            "worker, with its referee": cpu_seconds(own),
            "scheduler": cpu_seconds([scheduler]),
            "PostgreSQL": cpu_seconds(family(self._postgres.pid)),
            "Redis": cpu_seconds([self._redis.pid]),
        }


def _timing(competition: Competition, slots: int, seconds: float) -> dict[str, str]:
    rounds: dict[int, list[tuple[Any, Any]]] = defaultdict(list)
    tables = Table.objects.filter(round__competition=competition, match__isnull=False)
    for number, start, end in tables.values_list(
        "round__number", "match__started_at", "match__finished_at"
    ):
        rounds[number].append((start, end))
    spans = sorted((min(each)[0], max(end for _, end in each)) for each in rounds.values())
    lengths = [(end - start).total_seconds() for each in rounds.values() for start, end in each]
    pauses = [(later[0] - earlier[1]).total_seconds() for earlier, later in pairwise(spans)]
    whole = (spans[-1][1] - spans[0][0]).total_seconds()
    # A round cannot end before its last wave of matches, however few that has.
    ideal = seconds * sum(-(-len(each) // slots) for each in rounds.values())
    return {
        f"Time for {len(lengths):,} matches": f"{whole:.1f} s",
        "… against the bots' sleep alone": f"{whole / ideal:.2f}",
        "A match held its slot for": f"{statistics.mean(lengths):.2f} s",
        "Slots in use": f"{sum(lengths) / whole / slots:.0%}",
        "Pause between rounds": f"{statistics.mean(pauses or [0]):.2f} s",
    }


def _wait_until_idle(workers: list[int]) -> None:
    """Until all their processes have started."""
    earlier = -1.0
    while (used := cpu_seconds(pid for each in workers for pid in family(each))) > earlier + 0.1:
        earlier = used
        time.sleep(1)


def _machine_ticks() -> tuple[int, int]:
    """Those that were busy, and all."""
    ticks = list(map(int, Path("/proc/stat").read_text().split()[1:9]))
    return sum(ticks) - ticks[3] - ticks[4], sum(ticks)


def _ask(statement: str) -> tuple[Any, ...]:
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return tuple(cursor.fetchone()) if cursor.description else ()
