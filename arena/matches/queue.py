"""Putting matches in the queue, and taking them out again."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from arena import installed_games
from arena.accounts.models import User
from arena.matches import nudges, pace
from arena.matches.models import MAY_BE_PLAYED, OPEN, Match, Pool, Priority, Seat
from arena.submissions.models import Version
from arena.submissions.versions import submission_of
from bots.check import check_spec
from bots.match import Limits
from bots.submission import Submission
from games import Game

_PRIORITIES = {
    Match.Kind.CHECK: Priority.CHECK,
    Match.Kind.PERSON: Priority.HAND_TURN,
    Match.Kind.TRY: Priority.WATCHED,
    Match.Kind.CHALLENGE: Priority.WATCHED,
    Match.Kind.REVIEW: Priority.REVIEW,
}


@dataclass(frozen=True)
class MatchSettings:
    """What is played, and within which limits."""

    game: str
    options: Mapping[str, Any] = field(default_factory=dict)
    limits: Limits = field(default_factory=Limits)
    rules: int | None = None
    """By default, the latest."""
    packages: tuple[str, ...] = ()
    allow_compiled: bool = True

    def installed_game(self) -> Game:
        """Refuses if its rules are not installed."""
        return installed_games.get(self.game, self.rules)

    def long_clock(self, players: int) -> float | None:
        return pace.long_clock(self.game, players, self.options, self.limits)


def stored_limits(limits: Limits) -> dict[str, int]:
    """Without a clock that is not set, as releases before it stored them."""
    return {name: value for name, value in msgspec.to_builtins(limits).items() if value is not None}


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def create_match(
    kind: Match.Kind,
    settings: MatchSettings,
    seats: Sequence[Version | str],
    games: int,
    *,
    pool: Pool | None = None,
    seed: bytes | None = None,
    key: str | None = None,
    sealed: bool = False,
    requested_by: User | None = None,
    priority: int | None = None,
    party: str | None = None,
) -> Match:
    """Queues a match. A seat is a version, the name of a house bot, or "" for the requester.

    If a match with this `key` exists, it is returned instead, so a step may safely run twice.
    Slots are shared fairly among parties. By default its party is its pool, or else its requester.
    """
    if key is not None and (existing := Match.objects.filter(key=key).first()):
        return existing
    match = Match(
        kind=kind,
        pool=pool,
        key=key,
        requested_by=requested_by,
        game=settings.game,
        rules=(pool and pool.rules) or settings.rules or installed_games.get(settings.game).rules,
        players=len(seats),
        options=dict(settings.options),
        limits=stored_limits(settings.limits),
        packages=" ".join(settings.packages),
        games=games,
        seed=seed or new_seed(),
        sealed=sealed,
        priority=_PRIORITIES.get(kind, Priority.BACKGROUND) if priority is None else priority,
        party=party or _usual_party(pool, requested_by),
    )
    try:
        with transaction.atomic():
            match.save()
            Seat.objects.bulk_create(_seat(match, *seat) for seat in enumerate(seats))
    except IntegrityError:
        # Another scheduler got there first.
        if key is None or not (existing := Match.objects.filter(key=key).first()):
            raise
        return existing
    # The others come from the scheduler, whose sweep then nudges as many slots as are free.
    if match.priority < Priority.BACKGROUND:
        nudges.send(urgent=True)
    return match


def _usual_party(pool: Pool | None, requested_by: User | None) -> str | None:
    if pool:
        return f"pool:{pool.pk}"
    return f"user:{requested_by.pk}" if requested_by else None


def _seat(match: Match, position: int, player: Version | str) -> Seat:
    if isinstance(player, str):
        return Seat(match=match, position=position, house=player)
    return Seat(match=match, position=position, version=player, bot_id=player.bot_id)


def request_check(
    version: Version,
    settings: MatchSettings,
    players: int,
    submission: Submission | None = None,
    priority: int | None = None,
) -> Match:
    """Queues the trial whose result makes the version `ready` or `rejected`."""
    submission = submission or submission_of(version)
    spec = check_spec(settings.game, players, settings.options, settings.limits, submission)
    return create_match(
        Match.Kind.CHECK,
        settings,
        [version, *(rival.label.removeprefix("house/") for rival in spec.players[1:])],
        spec.games,
        seed=spec.seed,
        key=check_key(version.pk),
        requested_by=version.uploaded_by,
        priority=priority,
        # However many entries are checked again, together they get one share.
        party="rechecks" if priority == Priority.RECHECK else None,
    )


def check_key(version_id: int) -> str:
    """Held by the version's latest check."""
    return f"check:{version_id}"


def check_of(version: Version) -> Match | None:
    return Match.objects.filter(key=check_key(version.pk)).first()


def cancel(matches: QuerySet[Match]) -> int:
    """Ends the open ones without a result. A worker that is playing one stops."""
    return matches.filter(status__in=OPEN).update(
        status=Match.Status.FAILED, cancelled=True, held_until=None, finished_at=Now()
    )


def abandon(matches: QuerySet[Match], why: str) -> None:
    """As `cancel`, and those that failed can no longer be retried. Their pages say `why`."""
    matches.filter(MAY_BE_PLAYED).update(
        status=Match.Status.FAILED,
        cancelled=True,
        why_cancelled=why[:500],
        held_until=None,
        finished_at=Now(),
    )


def discard(match: Match) -> None:
    """Deletes one that has no result. `delete()` would read tables that are closed to workers."""
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM matches_seat WHERE match_id = %s", [match.pk])
        cursor.execute("DELETE FROM matches_match WHERE id = %s", [match.pk])


def retry(matches: QuerySet[Match]) -> int:
    """Queues again those that the platform gave up on."""
    count = matches.filter(status=Match.Status.FAILED, cancelled=False).update(
        status=Match.Status.QUEUED, failures=0, held_until=None, finished_at=None
    )
    if count:
        nudges.send(urgent=False)
    return count
