"""What an open match waits for, in words for the person who waits with it."""

from django.db.models import Q
from django.db.models.functions import Now
from django.template.defaultfilters import pluralize

from arena import installed_games
from arena.matches.claims import claimable
from arena.matches.models import Match, Priority
from arena.matches.workers import live_workers

NO_WORKER = "No worker is running, so nothing is played. Tell whoever runs this site."
NOT_INSTALLED = "The game {} is no longer installed. Tell whoever runs this site."
PAUSED = "The organisers have paused play."


def is_being_played(match: Match) -> bool:
    return Match.objects.filter(
        pk=match.pk, status=Match.Status.RUNNING, held_until__gt=Now()
    ).exists()


def why_waiting(match: Match) -> str:
    if is_being_played(match):
        return "It is being played."
    if not installed_games.find(match.game):
        return NOT_INSTALLED.format(match.game)
    if match.pool and match.pool.paused:
        return PAUSED
    if not live_workers().exists():
        return f"{NO_WORKER} {_place_in_queue(match)}"
    if match.status == Match.Status.RUNNING or match.failures:
        return "The site's last attempt to play it broke off, so it is played again."
    return f"Waiting for a worker. {_place_in_queue(match)}"


def _place_in_queue(match: Match) -> str:
    earlier = Q(priority=match.priority, pk__lt=match.pk)
    if match.priority >= Priority.BACKGROUND:
        # Pools and people take turns, so only its own group is sure to go first.
        earlier &= Q(pool=match.pool_id, requested_by=match.requested_by_id)
    waiting = claimable().filter(installed_games.playable())
    if not (ahead := waiting.filter(Q(priority__lt=match.priority) | earlier).count()):
        return "No match is ahead in the queue."
    return f"{ahead:,} match{pluralize(ahead, ' is,es are')} ahead in the queue."
