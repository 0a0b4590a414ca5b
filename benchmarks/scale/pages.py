"""Times the main pages and lists over HTTP, and counts their queries."""

import time
from dataclasses import dataclass

from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from arena.matches.models import Match
from benchmarks.harness.reporting import percentile
from benchmarks.harness.site import Site
from benchmarks.scale.history import History

_REQUESTS = 41
PATHS = [
    "/",
    "/ladders/no-thanks/",
    "/bots/",
    "/bots/{bot}/",
    "/my/bots/",
    "/matches/",
    "/matches/?bot={bot}",
    "/matches/?game=menorah",
    "/matches/{match}/",
    "/competitions/",
    "/api/v1/bots/",
    "/api/v1/competitions/",
    "/api/v1/competitions/no-thanks/standings/",
    "/api/v1/matches/",
    "/api/v1/matches/?bot={bot}",
    "/api/v1/matches/?status=failed",
]


@dataclass(frozen=True)
class Timing:
    queries: int
    p95_ms: float


def measure(site: Site, history: History) -> dict[str, Timing]:
    """As the signed-in owner of a bot, who sees the most."""
    bot = history.versions[0].bot
    ids = {"bot": bot.pk, "match": Match.objects.latest("pk").pk}
    inside = Client(headers={"Host": "localhost"})
    inside.force_login(bot.owner)
    timings = {}
    with site.client(history.token) as outside:
        session = settings.SESSION_COOKIE_NAME
        outside.cookies.set(session, inside.cookies[session].value)
        for pattern in PATHS:
            path, seconds = pattern.format(**ids), []
            for _ in range(_REQUESTS):
                began = time.perf_counter()
                outside.get(site.url + path).raise_for_status()
                seconds.append(time.perf_counter() - began)
            with CaptureQueriesContext(connection) as queries:
                inside.get(path, headers={"Authorization": f"Token {history.token}"})
            timings[pattern] = Timing(len(queries), 1000 * percentile(seconds, 0.95))
    return timings
