"""A worker's hold on a match: an attempt number, and a lease that it must keep renewing.

Every change is one conditional UPDATE, which is atomic on SQLite and PostgreSQL alike.
"""

import logging
import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from datetime import timedelta

from django.db.models import Count, F, Max, Min, Q, QuerySet
from django.db.models.functions import Now

from arena import installed_games
from arena.matches import nudges
from arena.matches.models import OPEN, RATED, Match, Pool, Priority
from arena.matches.sharing import Line, Role, Turns
from arena.matches.workers import lease, live_workers

MOST_FAILURES = 5
# One that keeps having to give way waits for a slot in which it can finish.
_EXPRESS = Q(priority__lt=Priority.BACKGROUND, attempt__lt=6)
_NEEDS = ("game", "rules", "packages")
_ALIKE = ("status", "party", "kind", "priority", *_NEEDS)
_NEAR_THE_HEAD, _TRIES = 128, 3
_MOST_HOPS = 8
_log = logging.getLogger(__name__)


def _is_due() -> Q:
    is_paused = Q(pool__in=Pool.objects.filter(paused=True))
    return (Q(held_until=None) | Q(held_until__lte=Now())) & ~is_paused


def claimable() -> QuerySet[Match]:
    return Match.objects.filter(_is_due(), status=Match.Status.QUEUED)


class Claimant:
    """One slot of a worker. It takes only matches whose game, rules and packages are here."""

    def __init__(
        self, worker: str, role: Role = Role.UNRATED_FIRST, packages: Collection[str] = ()
    ) -> None:
        self._worker, self._packages, self.turns = worker, set(packages), Turns(role)
        due = _is_due() & _EXPRESS if role is Role.EXPRESS else _is_due()
        # Building a query costs more than running it, so it is built once.
        seen = Match.objects.filter(due | Q(status=Match.Status.RUNNING), status__in=OPEN)
        self._groups = seen.values_list(*_ALIKE).annotate(Count("id"), Min("id"), Max("id"))

    def claim(self, before: int = Priority.IDLE + 1) -> Match | None:
        """Takes the match whose turn it is, among the priorities that come `before` this one."""
        while True:
            lines, running = self._look()
            line = self.turns.choose([line for line in lines if line.priority < before], running)
            if line is None:
                return None
            for pk in self._candidates(line):
                if match := self._take(pk):
                    return match

    def _candidates(self, line: Line) -> Iterator[int]:
        yield self.turns.head_of(line)
        if line.priority >= Priority.BACKGROUND:
            # Another slot was quicker. As a round begins, dozens would race for each next match.
            alike = claimable().filter(party=line.party, kind=line.kind, priority=line.priority)
            rows = alike.order_by("pk").values_list("pk", *_NEEDS)[:_NEAR_THE_HEAD]
            near = [pk for pk, *needs in rows if self._can_play(*needs)]
            yield from random.sample(near, min(len(near), _TRIES))

    def first_priority(self) -> int:
        return min((line.priority for line in self._look()[0]), default=Priority.IDLE)

    def _look(self) -> tuple[list[Line], Counter[str | None]]:
        lines, running, by_hand = [], Counter[str | None](), set()
        for status, party, kind, priority, *needs, count, oldest, newest in self._groups.all():
            if status == Match.Status.RUNNING:
                running[party] += count
                if kind == Match.Kind.PERSON:
                    by_hand.add((party, kind))
            elif self._can_play(*needs):
                lines.append(Line(party, kind, priority, oldest, newest))
        # A person keeps one slot busy at most, however many games they play by hand.
        return [line for line in lines if (line.party, line.kind) not in by_hand], running

    def _can_play(self, game: str, rules: int, packages: str) -> bool:
        has_rules = installed_games.find(game, rules) is not None
        return has_rules and self._packages.issuperset(packages.split())

    def _take(self, pk: int) -> Match | None:
        for match in Match.objects.filter(pk=pk, status=Match.Status.QUEUED):
            if Match.objects.filter(
                pk=pk, status=Match.Status.QUEUED, attempt=match.attempt
            ).update(
                status=Match.Status.RUNNING,
                attempt=match.attempt + 1,
                worker=self._worker,
                started_at=Now(),
                held_until=Now() + lease(),
            ):
                match.attempt += 1
                match.status, match.worker = Match.Status.RUNNING, self._worker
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
    """Hands the match back, because the worker is stopping or it gave way. That is no failure."""
    _attempt(match).update(status=Match.Status.QUEUED, held_until=None, priority=match.priority)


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


def give_up(match: Match, error: str) -> None:
    """As the last of its failures does: only an operator has it played again."""
    _attempt(match).update(
        status=Match.Status.FAILED, held_until=None, finished_at=Now(), error=error
    )
    _log.error("Match %d is given up: %s", match.pk, error)


def sweep() -> None:
    running = Match.objects.filter(status=Match.Status.RUNNING)
    for match in running.filter(held_until__lte=Now()):
        fail(match, f"The lease of worker {match.worker} expired.", only_if_lapsed=True)
    _nudge_idle_workers()


def _nudge_idle_workers() -> None:
    """Sends a nudge for each free slot that has something to play: more would only pile up."""
    if not (queued := _groups(claimable())):
        return
    waiting = _count([group for group in queued if group[1] < Priority.IDLE] or queued)
    running = _count(_groups(Match.objects.filter(status=Match.Status.RUNNING)))
    workers = list(live_workers().values_list("slots", flat=True))
    if waiting["urgent"] and running.total() < sum(workers) + 2 * len(workers):
        nudges.send(urgent=True)
    # With its extra slot, a worker has as many open to unrated work as to rated.
    free = sum(workers) + len(workers) - running["rated"] - running["unrated"]
    wanted = sum(
        min(waiting[sort], max(0, sum(workers) - running[sort])) for sort in ("rated", "unrated")
    )
    for _ in range(min(free, wanted)):
        nudges.send(urgent=False, hops=min(_MOST_HOPS, 4 * (len(workers) - 1)))


def _groups(matches: QuerySet[Match]) -> list[tuple[str, int, int]]:
    return list(matches.values_list("kind", "priority").annotate(Count("id")))


def _count(groups: Iterable[tuple[str, int, int]]) -> Counter[str]:
    found = Counter[str]()
    for kind, priority, count in groups:
        is_urgent = priority < Priority.BACKGROUND
        found["rated" if kind in RATED else "urgent" if is_urgent else "unrated"] += count
    return found
