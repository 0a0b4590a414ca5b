"""The Review button, a review's advice in a replay, and losses as pages write them."""

from typing import Any

from django import forms, template

from arena.matches.models import Match
from arena.reviews import asking, showing
from arena.reviews.access import own_seats, visible_reviews
from arena.reviews.models import Review
from arena.submissions.models import Version

register = template.Library()


class _AdviceForm(forms.Form):
    review = forms.IntegerField()
    advice = forms.IntegerField()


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


@register.filter
def replay_with_advice(move: dict[str, Any], review: Review) -> str:
    return str(move["replay"]).replace("#", f"?review={review.pk}&advice={move['move']}#")


@register.inclusion_tag("reviews/advice.html", takes_context=True)
def review_advice(context: template.RequestContext, match: Match, number: int) -> dict[str, Any]:
    """What a review said of the move that its link led to."""
    asked = _AdviceForm(context.request.GET)
    if asked.is_valid():
        for review in visible_reviews(context.request.user).filter(pk=asked.cleaned_data["review"]):
            here = match.pk, number, asked.cleaned_data["advice"]
            for move in showing.moves_of(review):
                if (move["match"], move["game"], move["move"]) == here:
                    return {"review": review, "move": move}
    return {}
