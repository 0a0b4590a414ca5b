"""A competition, a ladder and a stream of uploads, under one fault after another."""

import contextlib
import itertools
import math
import random
import threading
import time
from collections import Counter

import httpx
from django.db import connection
from django.db.models import F

from arena.competitions.models import Competition
from arena.matches.models import OPEN, Match
from arena.standings.models import Scale
from benchmarks.chaos.audit import violations
from benchmarks.chaos.faults import Cluster
from benchmarks.harness.inside import new_tokens, simple_bot
from benchmarks.harness.reporting import print_table
from benchmarks.harness.site import Site, Stack
from benchmarks.harness.waiting import wait_for

_SEATS = 3


class _Uploader(threading.Thread):
    def __init__(self, site: Site, tokens: list[str]) -> None:
        super().__init__(daemon=True)
        self.site, self.tokens = site, tokens
        self.accepted: dict[int, bytes] = {}
        self.stop = threading.Event()

    def upload(self, number: int, competition: str) -> None:
        source = simple_bot(5 + number % 12, number)
        form = {"name": f"bot {number}", "game": "no-thanks", "competition": competition}
        with self.site.client(self.tokens[number % len(self.tokens)]) as api:
            answer = api.post("bots/", data=form, files={"file": ("bot.py", source)})
        self.accepted[answer.raise_for_status().json()["id"]] = source

    def run(self) -> None:
        for number in itertools.count():
            # An upload that is refused during a fault is not lost: its sender knows.
            with contextlib.suppress(httpx.HTTPError):
                self.upload(number, "no-thanks")
            if self.stop.wait(1):
                return


def _start_round_robin(site: Site, uploader: _Uploader, matches: int, games: int) -> None:
    entries = next(n for n in itertools.count(_SEATS) if math.comb(n, _SEATS) >= matches)
    settings = {"slug": "cup", "name": "Cup", "game": "no-thanks", "format": "round-robin"}
    sizes = {"players": _SEATS, "games_per_match": games, "budget": math.comb(entries - 1, 2)}
    with site.client(new_tokens(1, "organiser", organiser=True)[0]) as api:
        api.post("competitions/", json=settings | sizes).raise_for_status()
        for number in range(entries):
            uploader.upload(number, "cup")
        api.post("competitions/cup/start/").raise_for_status()


def _cup_is(status: str) -> bool:
    return Competition.objects.filter(slug="cup", status=status).exists()


def _is_calm() -> bool:
    return not (
        Match.objects.filter(status__in=OPEN).exists()
        or Match.objects.filter(counted=False, pool__isnull=False, status="finished").exists()
        or Scale.objects.filter(fitted_revision__lt=F("revision")).exists()
    )


def run(stack: Stack, matches: int, games: int, seed: int) -> bool:
    """True if all held."""
    site, rng, began = stack.site, random.Random(seed), time.monotonic()
    ladders = Competition.objects.filter(is_open_ladder=True)
    ladders.exclude(slug="no-thanks").update(paused=True)
    cluster = Cluster(stack, rng)
    uploader = _Uploader(site, new_tokens(50))
    _start_round_robin(site, uploader, matches, games)
    uploader.start()
    wait_for(lambda: not _cup_is("starting"), "the finals to begin")

    applied: Counter[str] = Counter()
    while not applied or not _cup_is("finished"):
        faults = list(cluster.faults().items())
        for name, fault in rng.sample(faults, len(faults)):
            wait_for(Match.objects.filter(status="running").exists, "a match", every=0.02)
            connection.close()
            fault()
            applied[name] += 1
            cluster.revive()
            time.sleep(rng.uniform(0.5, 1.5))
        if Match.objects.filter(status="failed", cancelled=False).exists():
            break
        # After the first round of faults, the short form lets the competition finish in peace.
        if matches < 100:
            wait_for(lambda: _cup_is("finished"), "the competition to finish")

    uploader.stop.set()
    uploader.join()
    ladders.update(paused=True)
    time.sleep(1)
    with contextlib.suppress(TimeoutError):
        wait_for(_is_calm, "the queue to empty")
    site.stop()
    found = violations(uploader.accepted) | {"Competitions unfinished": 1 - _cup_is("finished")}
    played = {
        "Seconds": round(time.monotonic() - began),
        "Matches finished": Match.objects.filter(status="finished").count(),
        "Matches played more than once": Match.objects.filter(attempt__gt=1).count(),
        "Uploads accepted": len(uploader.accepted),
    }
    print_table(["", "Count"], [*sorted(applied.items()), *played.items(), *found.items()])
    return not any(found.values())
