"""The Review button, and losses as pages write them."""

from typing import Any

from django import template

from arena.matches.models import Match
from arena.reviews import asking
from arena.reviews.access import own_seats
from arena.submissions.models import Version

register = template.Library()


@register.filter
def loss(share: float, digits: int = 1) -> str:
    return f"{share:.{digits}%}"


@register.inclusion_tag("reviews/button.html", takes_context=True)
def review_button(context: template.RequestContext, match: Match, look: str = "") -> dict[str, Any]:
    """Posts to `review/` below the page's address, which a replay changes from game to game."""
    seats = asking.players_among(own_seats(context.request.user, match))
    allowed = [s for s in seats if not asking.why_no_review(match.game, match.rules, s.version)]
    return {"seats": allowed, "look": look}


@register.filter
def can_be_reviewed(version: Version) -> bool:
    is_ready = version.status == Version.Status.READY
    return is_ready and not asking.why_no_review(version.bot.game, None, version)
