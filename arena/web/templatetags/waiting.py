"""What a page that waits for play is really waiting for."""

from django import template
from django.utils.html import format_html

from arena import installed_games
from arena.competitions.models import Competition
from arena.matches import waiting
from arena.matches.models import Match
from arena.matches.workers import live_workers
from arena.operations.heartbeats import live_schedulers
from arena.submissions.models import Version

register = template.Library()
register.filter(waiting.is_being_played)
register.filter(waiting.why_waiting)


@register.filter
def check_of(version: Version) -> Match | None:
    return Match.objects.filter(key=f"check:{version.pk}").first()


@register.simple_tag
def holdup(competition: Competition | None = None) -> str:
    """A notice, if the matches that the scheduler arranges cannot be played."""
    reason = _holdup(competition)
    return format_html('<p class="notice warn">{}</p>', reason) if reason else ""


def _holdup(competition: Competition | None) -> str:
    if competition and competition.is_cancelled:
        return f"{competition} was cancelled. Nothing more is played."
    if competition and not installed_games.find(competition.game):
        return waiting.NOT_INSTALLED.format(competition.game)
    if competition and competition.paused:
        return waiting.PAUSED
    if not live_workers().exists():
        return waiting.NO_WORKER
    if not live_schedulers().exists():
        return "No scheduler is running, so nothing is drawn or rated. Tell whoever runs this site."
    return ""
