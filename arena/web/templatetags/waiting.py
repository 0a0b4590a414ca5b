"""What a page that waits for play is really waiting for."""

from django import template
from django.utils.html import format_html

from arena import installed_games
from arena.competitions.models import Competition
from arena.matches import queue, runtime, waiting
from arena.matches.workers import live_workers
from arena.operations.heartbeats import live_schedulers

register = template.Library()
register.filter(waiting.is_being_played)
register.filter(waiting.why_waiting)
register.filter(waiting.how_long)
register.filter(queue.check_of)


@register.simple_tag
def holdup(competition: Competition | None = None, said: str = "") -> str:
    """A notice, if the scheduler's matches cannot be played and the page has not `said` why."""
    reason = _holdup(competition)
    return format_html('<p class="notice warn">{}</p>', reason) if reason not in said else ""


def _holdup(competition: Competition | None) -> str:
    if competition and competition.is_cancelled:
        return f"{competition} was cancelled. Nothing more is played."
    if competition and not installed_games.find(competition.game):
        return waiting.NOT_INSTALLED.format(competition.game)
    if competition and competition.is_switched_off:
        return (
            "The site's operator has switched this ladder off. It plays nothing and takes no bots."
        )
    if competition and competition.new_rules:
        return waiting.RULES_CHANGED
    if competition and competition.paused:
        return waiting.PAUSED
    if not live_workers().exists():
        return waiting.NO_WORKER
    if competition and (shortage := runtime.shortage(competition.packages)):
        return shortage
    if not live_schedulers().exists():
        return "No scheduler is running, so nothing is drawn or rated. Tell whoever runs this site."
    return ""
