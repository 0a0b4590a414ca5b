"""The bots' side of a person's game. As with matches, the row is the truth and has a lease."""

import logging
import time
from datetime import timedelta

import msgspec
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.functions import Now

import games
from arena.matches import nudges
from arena.matches.claims import MOST_FAILURES
from arena.matches.queue import MatchSettings
from arena.matches.results import store_played
from arena.matches.specs import OtherRules
from arena.matches.workers import capacity, lease
from arena.play.models import Sitting
from arena.submissions.models import Version
from arena.submissions.versions import submission_of
from bots import house
from bots.match import MatchResult, MatchSpec, Player, Resumed
from bots.referee import Referee
from bots.submission import Submission

KEPT_FOR = timedelta(days=14)
_log = logging.getLogger(__name__)


def take_bot_turns(referee: Referee) -> bool:
    """Plays one waiting table on to its person's next choice. False if none is waiting."""
    if not (sitting := _claim()):
        return False
    started = time.monotonic()
    try:
        record = sitting.record()
        game = games.get(sitting.game)
        if game.rules != sitting.rules:
            raise OtherRules(f"The game began under rules {sitting.rules}, not {game.rules}.")
        players = [
            Player(label, _submission(game, player))
            for label, player in zip(record.bots, sitting.players(), strict=True)
        ]
        spec = MatchSpec(game.name, sitting.options, players, 1, bytes(sitting.seed))
        resumed = referee.resume(spec, record.actions, record.faults)
        _store(sitting, resumed, time.monotonic() - started)
    except Exception:
        _log.exception("%s met a platform failure", sitting)
        _unplayed(sitting).update(held_until=Now() + timedelta(seconds=sitting.failures))
    return True


def sweep() -> None:
    """Makes up for dead workers and lost messages, and forgets games that were left."""
    for failures in _waiting().order_by("-failures").values_list("failures", flat=True)[:1]:
        if failures >= MOST_FAILURES:
            _waiting().filter(failures__gte=MOST_FAILURES).update(status=Sitting.Status.FAILED)
        elif capacity():
            nudges.send(urgent=True)
    old = Sitting.objects.filter(status__in=Sitting.Status.values, moved_at__lt=Now() - KEPT_FOR)
    # Looking first spares SQLite a write lock twice a second.
    if old.exists():
        old.delete()


def _waiting() -> QuerySet[Sitting]:
    """A person keeps one worker busy at most, however many tables they open."""
    busy = Sitting.objects.filter(person=OuterRef("person"), held_until__gt=Now())
    return Sitting.objects.filter(~Exists(busy), status=Sitting.Status.BOTS)


def _same_turn(sitting: Sitting) -> QuerySet[Sitting]:
    return Sitting.objects.filter(pk=sitting.pk, turn=sitting.turn)


def _unplayed(sitting: Sitting) -> QuerySet[Sitting]:
    """Nothing is rated, so the first worker to finish a turn is believed, even past its lease."""
    return _same_turn(sitting).filter(status=Sitting.Status.BOTS)


def _claim() -> Sitting | None:
    playable = _waiting().filter(game__in=list(games.available()), failures__lt=MOST_FAILURES)
    while sitting := playable.order_by("moved_at").first():
        # An attempt counts as a failure until it succeeds, which also covers a killed worker.
        if (playable & _same_turn(sitting)).update(
            failures=F("failures") + 1, held_until=Now() + lease()
        ):
            return sitting
    return None


def _submission(game: games.Game, player: Version | str) -> Submission | None:
    if isinstance(player, Version):
        return submission_of(player)
    return house.submission(game, player) if player else None


@transaction.atomic
def _store(sitting: Sitting, resumed: Resumed, seconds: float) -> None:
    record = resumed.game.record
    accepted = _unplayed(sitting).update(
        status=Sitting.Status.FINISHED if resumed.is_over else Sitting.Status.PERSON,
        shuffles=record.shuffles,
        actions=record.actions,
        faults=msgspec.to_builtins(record.faults),
        failures=0,
        held_until=None,
    )
    _same_turn(sitting).filter(status=Sitting.Status.LEFT).update(held_until=None)
    if accepted and resumed.is_over:
        result = MatchResult([resumed.game], resumed.players, seconds, sandboxed=True)
        rules, seed = MatchSettings(sitting.game, sitting.options), bytes(sitting.seed)
        match = store_played(rules, sitting.players(), seed, sitting.person, result)
        _same_turn(sitting).update(match=match)
