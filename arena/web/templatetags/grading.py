"""Points, rulings that cost them, and whether the reader has marks to see."""

from django import template

from arena.competitions.entering import disqualification_in_words
from arena.competitions.membership import member_of
from arena.competitions.models import Competition
from arena.grading.releasing import is_released

register = template.Library()
register.filter(disqualification_in_words)


@register.filter
def figure(number: float | None) -> str:
    """With no more decimals than it has."""
    return "–" if number is None else f"{number:.15g}".replace("-", "−")


@register.filter
def signed(number: float) -> str:
    return "+" * (number > 0) + figure(number)


@register.simple_tag(takes_context=True)
def has_marks(context: template.RequestContext, competition: Competition) -> bool:
    user = context.request.user
    can_have = user.is_authenticated and competition.has["grading"]
    return can_have and is_released(competition) and member_of(user, competition) is not None
