from typing import Any

from django import template
from django.urls import reverse

from arena.matches.models import Match

register = template.Library()


@register.inclusion_tag("replays/embed.html")
def replay_embed(match: Match, number: int = 1, mode: str = "compact") -> dict[str, Any]:
    """The viewer, opened on a game of the match. viewer/replay.js describes the modes."""
    page = reverse("replay", args=[match.pk, 1]).removesuffix("1/") + "NUMBER/"
    return {"page": page, "match": match, "number": number, "mode": mode}
