"""Gives a scratch site 1,000 bots and a long past.

Some matches go the whole way through queue, claim, storing and rating, with one real result
standing in for the playing. The rest are copies of their rows, made in SQL.
"""

import random
import time
from dataclasses import dataclass

from django.db import connection, transaction
from django.db.models import Max, Model

from arena.accounts.models import User
from arena.competitions.entering import enter_bot
from arena.ladders.open import open_ladder
from arena.matches import claims, queue, results
from arena.matches.models import Match, Replay, Result, Seat
from arena.matches.specs import spec_of
from arena.standings.update import update, update_all
from arena.submissions.models import Version
from arena.submissions.versions import conclude_check
from benchmarks.harness.inside import new_tokens, simple_bot
from bots.referee import Referee

BOTS = 1000
_GAMES = 96


@dataclass
class Cost:
    """Seconds for each match."""

    scheduler: float = 0
    worker: float = 0


class History:
    def __init__(self) -> None:
        self.rng = random.Random(0)
        self.ladder = open_ladder("no-thanks")
        self.token = new_tokens(BOTS)[0]
        with transaction.atomic():
            people = User.objects.filter(username__startswith="student").order_by("pk")
            self.versions = [self._enter(user) for user in people]
            Match.objects.all().delete()
        match = self._queue()
        with Referee() as referee:
            self.result = referee.play(spec_of(match))
        match.delete()

    def _enter(self, user: User) -> Version:
        version = enter_bot(user, self.ladder, "bot", "bot.py", simple_bot(user.pk % 20, user.pk))
        conclude_check(version, True, "", 0.001)
        return version

    def _queue(self) -> Match:
        seats = self.rng.sample(self.versions, self.ladder.players)
        settings, pool = self.ladder.match_settings(), self.ladder.ladder
        return queue.create_match(Match.Kind.LADDER, settings, seats, _GAMES, pool=pool)

    def play(self, matches: int, at_once: int = 10) -> Cost:
        """The cost leaves out only the games themselves, and refits, which go by the clock."""
        cost = Cost()
        for _ in range(matches // at_once):
            began = time.perf_counter()
            for _ in range(at_once):
                self._queue()
            queued = time.perf_counter()
            while match := claims.Claimant("benchmark").claim():
                spec_of(match)
                results.accept(match, self.result)
            stored = time.perf_counter()
            update_all()
            cost.scheduler += (queued - began + time.perf_counter() - stored) / matches
            cost.worker += (stored - queued) / matches
        update(self.ladder.ladder)
        return cost

    def grow_to(self, total: int, with_replays: bool = False) -> None:
        while (missing := total - Match.objects.count()) > 0:
            ids = Match.objects.order_by("pk").values_list("pk", flat=True)
            last = ids[: min(missing, 100_000)].aggregate(last=Max("pk"))["last"]
            shift = ids.reverse()[0]
            with transaction.atomic(), connection.cursor() as cursor:
                if connection.vendor == "postgresql":
                    # Checking the copies' foreign keys would take minutes.
                    cursor.execute("SET LOCAL session_replication_role = replica")
                _copy(Match, "id", last, shift)
                _copy(Seat, "match_id", last, shift)
                _copy(Result, "match_id", last, shift)
                if with_replays:
                    _copy(Replay, "match_id", last, shift)
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SELECT setval('matches_match_id_seq', max(id)) FROM matches_match")
                cursor.execute("VACUUM ANALYZE")  # as autovacuum would have, on the way


def _copy(model: type[Model], key: str, last: int, shift: int) -> None:
    quote, table = connection.ops.quote_name, model._meta.db_table
    names = [field.attname for field in model._meta.concrete_fields]
    rest = ", ".join(quote(name) for name in names if name not in ("id", key))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({key}, {rest}) "
            f"SELECT {key} + {shift}, {rest} FROM {table} WHERE {key} <= {last}"
        )
