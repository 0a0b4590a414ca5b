"""Putting matches in the queue, and taking them out again."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from arena import installed_games
from arena.accounts.models import User
from arena.matches import nudges
from arena.matches.models import OPEN, Match, Pool, Priority, Seat
from arena.submissions.models import Version
from arena.submissions.versions import submission_of
from bots.check import check_spec
from bots.match import Limits
from bots.submission import Submission

_PRIORITIES = {
    Match.Kind.CHECK: Priority.CHECK,
    Match.Kind.PERSON: Priority.HAND_TURN,
    Match.Kind.TRY: Priority.WATCHED,
    Match.Kind.CHALLENGE: Priority.WATCHED,
}


@dataclass(frozen=True)
class MatchSettings:
    """What is played, and within which limits."""

    game: str
    options: Mapping[str, Any] = field(default_factory=dict)
    limits: Limits = field(default_factory=Limits)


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
) -> Match:
    """Queues a match. A seat is a version, the name of a house bot, or "" for the requester.

    If a match with this `key` exists, it is returned instead, so a step may safely run twice.
    """
    if key is not None and (existing := Match.objects.filter(key=key).first()):
        return existing
    match = Match(
        kind=kind,
        pool=pool,
        key=key,
        requested_by=requested_by,
        game=settings.game,
        rules=installed_games.get(settings.game).rules,
        players=len(seats),
        options=dict(settings.options),
        limits=msgspec.to_builtins(settings.limits),
        games=games,
        seed=seed or new_seed(),
        sealed=sealed,
        priority=_PRIORITIES.get(kind, Priority.BACKGROUND) if priority is None else priority,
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
    nudges.send(urgent=match.priority < Priority.BACKGROUND)
    return match


def _seat(match: Match, position: int, player: Version | str) -> Seat:
    if isinstance(player, str):
        return Seat(match=match, position=position, house=player)
    return Seat(match=match, position=position, version=player, bot_id=player.bot_id)


def request_check(
    version: Version, settings: MatchSettings, players: int, submission: Submission | None = None
) -> Match:
    """Queues the trial whose result makes the version `ready` or `rejected`."""
    submission = submission or submission_of(version)
    spec = check_spec(settings.game, players, settings.options, settings.limits, submission)
    return create_match(
        Match.Kind.CHECK,
        MatchSettings(spec.game, spec.options, spec.limits),
        [version, *(rival.label.removeprefix("house/") for rival in spec.players[1:])],
        spec.games,
        seed=spec.seed,
        key=f"check:{version.pk}",
        requested_by=version.uploaded_by,
    )


def cancel(matches: QuerySet[Match]) -> int:
    """Ends the open ones without a result. A worker that is playing one stops."""
    return matches.filter(status__in=OPEN).update(
        status=Match.Status.FAILED, cancelled=True, held_until=None, finished_at=Now()
    )


def retry(matches: QuerySet[Match]) -> int:
    """Queues again those that the platform gave up on."""
    count = matches.filter(status=Match.Status.FAILED, cancelled=False).update(
        status=Match.Status.QUEUED, failures=0, held_until=None, finished_at=None
    )
    if count:
        nudges.send(urgent=False)
    return count
