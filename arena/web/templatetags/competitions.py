"""Words and links for the pages of a competition."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

from arena.competitions.deadlines import with_more_time
from arena.competitions.membership import open_events
from arena.competitions.models import Competition
from arena.matches.pace import roughly

register = template.Library()
register.filter(roughly)

_PHASES = {
    "upcoming": ("Opens soon", "info"),
    "open": ("Open for entries", "good"),
    "closed": ("Entries closed", "warn"),
    "starting": ("Finals about to begin", "info"),
    "running": ("Finals under way", "running"),
    "paused": ("Paused", "warn"),
    "finished": ("Finished", ""),
    "cancelled": ("Cancelled", "bad"),
}


@register.filter
def short_time(seconds: float) -> str:
    if seconds >= 10:
        return roughly(seconds)
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


@register.filter
def phase_badge(competition: Competition) -> str:
    phase = competition.phase
    text, tone = _PHASES[phase]
    if competition.new_rules and phase in ("starting", "paused") and not competition.paused:
        text, tone = "Waiting for the organisers", "warn"
    elif phase == "starting" and with_more_time(competition).exists():
        text, tone = "Finals wait for extensions", "warn"
    return format_html('<span class="badge {}">{}</span>', tone, text)


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, page: str, text: str, exact: bool = False) -> str:
    """A link to one of the competition's pages, marked if the reader is on it or below it."""
    here = context.request.path
    path = reverse(f"competitions:{page}", args=[context["competition"].slug])
    if here == path if exact else here.startswith(path):
        return format_html('<a href="{}" aria-current="page">{}</a>', path, text)
    return format_html('<a href="{}">{}</a>', path, text)


@register.simple_tag(takes_context=True)
def here(context: template.Context, page: str, *arguments: object) -> str:
    """The address of a page of this competition."""
    return reverse(f"competitions:{page}", args=[context["competition"].slug, *arguments])


@register.inclusion_tag("competitions/also_open.html", takes_context=True)
def also_open(context: template.RequestContext, game: str = "") -> dict[str, object]:
    """Warns a reader who could mistake an open ladder for a competition that they are in."""
    return {"also_open": open_events(context.request.user, game)}
