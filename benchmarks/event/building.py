"""A competition with many entries, whose matches are finished with copies of a few real results."""

import io
import random
import sysconfig
import zipfile
from collections.abc import Iterable
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from arena.accounts.models import User
from arena.competitions import configuring, entering
from arena.competitions.models import Competition
from arena.lifecycle import control, progress
from arena.matches import claims, queue, results
from arena.matches.models import Match, Replay, Result, Seat
from arena.matches.specs import spec_of
from arena.standings.update import update, update_all
from arena.submissions.models import Version
from arena.submissions.versions import conclude_check
from benchmarks.harness.inside import simple_bot
from bots.referee import Referee

_REAL_MATCHES = 12
_LADDER_GAMES = 96
_FIGURES = ["wins", "mean_score", "mean_rank", "faults", "cpu_seconds"]


class Event:
    def __init__(self, slug: str, entries: int, **settings: Any) -> None:
        self._rng = random.Random(0)
        self._real: dict[int, list[Match]] = {}
        self.organiser = User.objects.get_or_create(username="organiser", is_organiser=True)[0]
        self.competition = configuring.create_competition(
            self.organiser, slug=slug, name=slug, game="no-thanks", players=4, **settings
        )
        with transaction.atomic():
            self.versions = [self.enter(number) for number in range(entries)]
            for version in self.versions:
                conclude_check(version, True, "", 0.001)
            Match.objects.filter(kind=Match.Kind.CHECK, result=None).delete()

    def enter(self, number: int) -> Version:
        user = User.objects.get_or_create(username=f"student{number:04}")[0]
        self.competition.members.create(user=user)
        return entering.enter_bot(user, self.competition, "bot", "bot.zip", _upload(number))

    def practise(self, matches: int) -> None:
        settings, pool = self.competition.match_settings(), self.competition.ladder
        with transaction.atomic():
            for _ in range(matches):
                seats = self._rng.sample(self.versions, self.competition.players)
                queue.create_match(Match.Kind.LADDER, settings, seats, _LADDER_GAMES, pool=pool)
        self.finish_queued()
        update(self.competition.ladder)

    def play_finals(self, rounds: int | None = None) -> None:
        """To their end, or until so many rounds are drawn."""
        competition = self.competition
        if competition.status == Competition.Status.OPEN:
            control.start(competition, self.organiser)
        while not competition.finished_at and competition.rounds.count() != rounds:
            self.finish_queued()
            progress.advance_all()
            competition.refresh_from_db()
        update_all()

    def finish_queued(self, most: int | None = None) -> None:
        waiting = claims.claimable().order_by("pk")
        for games in set(waiting.values_list("games", flat=True)):
            real = self._real.setdefault(games, [])
            real += map(_played, waiting.filter(games=games)[: _REAL_MATCHES - len(real)])
        with transaction.atomic():
            for match in waiting[:most]:
                _copy_result(self._rng.choice(self._real[match.games]), match)


def _played(match: Match) -> Match:
    held = {"status": Match.Status.RUNNING, "held_until": timezone.now() + timedelta(minutes=1)}
    Match.objects.filter(pk=match.pk).update(started_at=timezone.now(), **held)
    with Referee() as referee:
        results.accept(match, referee.play(spec_of(match)))
    whole = Match.objects.select_related("result", "replay").prefetch_related("seats")
    return whole.get(pk=match.pk)


@cache
def _modules() -> list[Path]:
    paths = sorted(Path(sysconfig.get_path("stdlib")).glob("[a-z]*.py"))
    return [path for path in paths if 3000 < path.stat().st_size < 30_000]


def _upload(number: int) -> bytes:
    """A simple bot, beside a module of a real bot's size for the similarity report to read."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as upload:
        upload.writestr("bot.py", simple_bot(number % 20, number))
        upload.write(_modules()[number % len(_modules())], "unused.py")
    return data.getvalue()


def _copy_result(real: Match, match: Match) -> None:
    now = timezone.now()
    Match.objects.filter(pk=match.pk).update(
        status=Match.Status.FINISHED, started_at=now, finished_at=now, seconds=real.seconds
    )
    Result.objects.create(match=match, outcomes=real.result.outcomes)
    replay = _fields(real.replay, ["size", "prunable", "records", "move_times"])
    Replay.objects.create(match=match, **replay)
    for seat in real.seats.all():
        Seat.objects.filter(match=match, position=seat.position).update(**_fields(seat, _FIGURES))


def _fields(row: Model, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}
