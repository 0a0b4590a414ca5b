"""Giving up running finals, so that they can begin again."""

from arena.competitions.models import Competition
from arena.finals import rejudging, state
from arena.finals.models import Rejudge
from arena.matches import queue
from arena.matches.models import Pool


def abandon_finals(competition: Competition, reason: str) -> Pool:
    """Back to just before the freeze. Gives their pool. The caller holds the lock."""
    for rejudge in competition.rejudges.filter(status__in=Rejudge.UNDECIDED):
        rejudging.discard_rejudge(rejudge, None)
    given_up = competition.finals
    queue.abandon(given_up.matches.all(), reason)
    competition.rounds.all().delete()
    competition.entries.update(seeding=None, frozen=None, withdrawn_at=None)
    state.next_epoch(competition)
    competition.finals = Pool.objects.create(paused=competition.paused)
    competition.status = Competition.Status.STARTING
    competition.plan = competition.started_at = None
    competition.revealed_rounds = 0
    competition.save(update_fields=["finals", "status", "plan", "started_at", "revealed_rounds"])
    return given_up
