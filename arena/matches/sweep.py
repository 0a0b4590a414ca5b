"""Makes up for dead workers and lost messages."""

from django.db.models.functions import Now

from arena.matches import claims, nudges
from arena.matches.models import Match, Priority
from arena.matches.workers import capacity


def sweep() -> None:
    running = Match.objects.filter(status=Match.Status.RUNNING)
    for match in running.filter(held_until__lte=Now()):
        claims.fail(match, f"The lease of worker {match.worker} expired.", only_if_lapsed=True)
    _nudge_idle_workers(busy=running.count())


def _nudge_idle_workers(busy: int) -> None:
    # With no worker alive, or none free, messages would only pile up.
    if not (slots := capacity()):
        return
    waiting = claims.claimable().order_by("priority").values_list("priority", flat=True)
    first = list(waiting[: max(slots - busy, 1)])
    if first and first[0] < Priority.BACKGROUND:
        nudges.send(urgent=True)
    for _ in first[: max(slots - busy, 0)]:
        nudges.send(urgent=False)
