"""Keeps storage bounded. Results, ratings and everything of a competition's finals stay."""

import logging
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from arena.matches.models import Log, Replay, Worker
from arena.operations.models import Scheduler, SentForm
from arena.play import hand_games
from arena.play.models import HandGame
from arena.reviews import keeping
from arena.submissions import storage
from arena.submissions.models import Version

DRAFTS_LAST = timedelta(days=7)
HAND_GAMES_LAST = timedelta(days=14)
# Small transactions, so that pruning never holds up an upload.
_BATCH = 200
_log = logging.getLogger(__name__)


def prune() -> None:
    _prune_replays()
    _prune_drafts()
    keeping.forget_old()
    now = timezone.now()
    hand_games.forget(HandGame.objects.filter(moved_at__lt=now - HAND_GAMES_LAST))
    Session.objects.filter(expire_date__lt=now).delete()
    SentForm.objects.filter(expires_at__lt=now).delete()
    Worker.objects.filter(seen_at__lt=now - timedelta(days=1)).delete()
    Scheduler.objects.filter(seen_at__lt=now - timedelta(days=1)).delete()


def budget_bytes() -> int:
    return int(settings.ARENA_REPLAY_MB * 2**20)


def prunable_bytes() -> int:
    return int(Replay.objects.filter(prunable=True).aggregate(sum=Sum("size", default=0))["sum"])


def _prune_replays() -> None:
    excess = prunable_bytes() - budget_bytes()
    oldest = Replay.objects.filter(prunable=True).order_by("match_id")
    while excess > 0 and (batch := list(oldest.values_list("match_id", "size")[:_BATCH])):
        doomed = []
        for match_id, size in batch:
            if excess > 0:
                doomed.append(match_id)
                excess -= size
        with transaction.atomic():
            Log.objects.filter(replay_id__in=doomed).delete()
            Replay.objects.filter(pk__in=doomed).only("pk").delete()
        _log.debug("Removed the replays of %d matches, up to match %d", len(doomed), doomed[-1])


@transaction.atomic
def _prune_drafts() -> None:
    """Code that was only tried in the editor."""
    drafts = Version.objects.filter(
        bot__is_draft=True, source__isnull=False, created_at__lt=timezone.now() - DRAFTS_LAST
    )
    if stale := list(drafts.values_list("pk", flat=True)[:_BATCH]):
        storage.erase(Version.objects.filter(pk__in=stale))
