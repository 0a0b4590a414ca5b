"""What follows when organisers change the packages, or the policy on compiled code."""

from django.db.models import Q
from django.utils.text import get_text_list

from arena.competitions import rechecks, telling
from arena.competitions.models import Competition, Recheck
from arena.matches import queue
from arena.submissions.models import Version

_MENDING = "If yours no longer passes, its page says why, and how long you have to mend it."


def follow_change(old: Competition, new: Competition) -> None:
    """The caller holds the lock, and has saved `new`. The ladder's results stay."""
    lost = sorted(set(old.packages) - set(new.packages))
    gained = set(new.packages) - set(old.packages)
    bans_compiled = old.allow_compiled and not new.allow_compiled
    affected, news = Q(pk__in=[]), []
    if gained or (new.allow_compiled and not old.allow_compiled):
        affected |= Q(recheck__status=Recheck.Status.FAILED) | Q(status=Version.Status.CHECKING)
    if bans_compiled:
        affected |= ~Q(is_compiled=False)
        news.append(
            "Compiled code is no longer allowed, and bots that have some are checked again."
        )
    if lost:
        affected |= Q(pk__isnull=False)
        names = get_text_list(list(lost), "or")
        news.append(f"Bots can no longer import {names}, and every bot is checked again.")
    if lost or bans_compiled:
        queue.abandon(new.ladder.matches.all(), "The organisers changed what bots may use.")
    rechecks.recheck_entries(new, affected)
    if news and new.members.exclude(user=None).exists():
        subject = f"{new}: what bots may use has changed"
        telling.tell_entrants(new, subject, " ".join([*news, _MENDING]))
