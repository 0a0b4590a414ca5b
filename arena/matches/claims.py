"""A worker's hold on a match: an attempt number, and a lease that it must keep renewing.

Every change is one conditional UPDATE, which is atomic on SQLite and PostgreSQL alike.
"""

import logging
import random
from collections.abc import Collection
from datetime import timedelta

from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from arena import installed_games
from arena.matches import nudges
from arena.matches.models import REVIEWS, Match, Pool, Priority
from arena.matches.workers import capacity, lease, live_workers

MOST_FAILURES = 5
# A worker has an extra slot for each of these.
QUICK_AND_URGENT = Q(priority__lt=Priority.SLOW)
SLOW_AND_URGENT = Q(priority__gte=Priority.SLOW, priority__lt=Priority.BACKGROUND)
# Reviews get only the second of those, so that however many wait, ladders and finals go on.
IN_ORDINARY_SLOTS = ~REVIEWS
# Practice comes in matches far shorter than a ladder's, so equal turns would leave it little time.
_TURNS: dict[str, int] = {Match.Kind.PRACTICE: 4}
_log = logging.getLogger(__name__)


def claimable() -> QuerySet[Match]:
    # A person keeps one worker busy at most, however many games they play by hand.
    by_hand = Q(kind=Match.Kind.PERSON)
    busy = Match.objects.filter(
        by_hand, status=Match.Status.RUNNING, requested_by=OuterRef("requested_by")
    )
    return Match.objects.filter(
        ~by_hand | ~Exists(busy),
        Q(held_until=None) | Q(held_until__lte=Now()),
        Q(pool=None) | ~Q(pool__in=Pool.objects.filter(paused=True)),
        status=Match.Status.QUEUED,
    )


def claim_next(worker: str, only: Q | None = None, packages: Collection[str] = ()) -> Match | None:
    """Takes the match whose turn it is, among those whose game, rules and packages are here."""
    has_packages = Q(packages="")
    if packages:
        has_packages |= Q(packages__regex=f"^(({'|'.join(packages)})( |$))+$")
    playable = installed_games.playable_under_its_rules() & has_packages
    waiting = claimable().filter(playable, only or Q())
    while match := _whose_turn(waiting):
        if Match.objects.filter(
            pk=match.pk, status=Match.Status.QUEUED, attempt=match.attempt
        ).update(
            status=Match.Status.RUNNING,
            attempt=match.attempt + 1,
            worker=worker,
            started_at=Now(),
            held_until=Now() + lease(),
        ):
            match.attempt += 1
            match.status, match.worker = Match.Status.RUNNING, worker
            return match
    return None


def _whose_turn(waiting: QuerySet[Match]) -> Match | None:
    while first := waiting.order_by("priority", "id").first():
        if first.priority < Priority.BACKGROUND:
            return first
        # Pools and people take turns, so that one long competition holds up nobody else.
        groups = waiting.filter(priority=first.priority).values("pool", "requested_by", "kind")
        heads = [
            head
            for head, kind in groups.annotate(head=Min("id")).values_list("head", "kind")
            for _ in range(_TURNS.get(kind, 1))
        ]
        if heads and (head := random.choice(heads)) == first.pk:
            return first
        if heads and (match := waiting.filter(pk=head).first()):
            return match
    return None


def _attempt(match: Match) -> QuerySet[Match]:
    return Match.objects.filter(pk=match.pk, status=Match.Status.RUNNING, attempt=match.attempt)


def still_held(match: Match) -> QuerySet[Match]:
    """The match's row, if this attempt's lease has never lapsed.

    A worker that stood still for longer may have mistimed its bots, so its result is not wanted.
    """
    return _attempt(match).filter(held_until__gt=Now())


def renew(match: Match) -> bool:
    return bool(still_held(match).update(held_until=Now() + lease()))


def release(match: Match) -> None:
    """Hands the match back because the worker is stopping. That is no failure."""
    _attempt(match).update(status=Match.Status.QUEUED, held_until=None)


def fail(match: Match, error: str, *, only_if_lapsed: bool = False) -> None:
    """Records a platform failure. The match is tried again after a pause, up to a limit."""
    attempt = _attempt(match)
    if only_if_lapsed:
        attempt = attempt.filter(held_until__lte=Now())
    noted = {"failures": F("failures") + 1, "error": error.replace("\0", "")[:2000]}
    if match.failures + 1 >= MOST_FAILURES:
        if attempt.update(status=Match.Status.FAILED, held_until=None, finished_at=Now(), **noted):
            _log.error(
                "Match %d failed %d times and is given up: %s", match.pk, MOST_FAILURES, error
            )
    else:
        pause = timedelta(seconds=3**match.failures - 1)
        if attempt.update(status=Match.Status.QUEUED, held_until=Now() + pause, **noted):
            _log.warning("Match %d will be played again: %s", match.pk, error)


def sweep() -> None:
    running = Match.objects.filter(status=Match.Status.RUNNING)
    for match in running.filter(held_until__lte=Now()):
        fail(match, f"The lease of worker {match.worker} expired.", only_if_lapsed=True)
    _nudge_idle_workers(busy=running.filter(IN_ORDINARY_SLOTS).count())


def _nudge_idle_workers(busy: int) -> None:
    # With no worker alive, or none free, messages would only pile up.
    if not (slots := capacity()):
        return
    waiting = claimable().order_by("priority").values_list("priority", flat=True)
    first = list(waiting[: max(slots - busy, 1)])
    extra_slots = 2 * live_workers().count()
    if first and first[0] < Priority.BACKGROUND and busy < slots + extra_slots:
        nudges.send(urgent=True)
    for _ in first[: max(slots - busy, 0)]:
        nudges.send(urgent=False)
