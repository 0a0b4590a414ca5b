"""Games, matches and ratings as pages name and draw them."""

from typing import Any

from django import template

import games
from arena.competitions.rankings import Row
from arena.matches.models import Match
from arena.web.ladders import Axis

register = template.Library()

_KINDS = {
    Match.Kind.CHECK: "Upload check",
    Match.Kind.TRY: "Trial",
    Match.Kind.PERSON: "Played by hand",
    Match.Kind.CONTEST: "Finals",
}


@register.filter
def game_title(name: str) -> str:
    """A game whose package was removed still has bots and matches."""
    game = games.available().get(name)
    return game.title if game else name


@register.filter
def match_kind(match: Match) -> str:
    return _KINDS.get(Match.Kind(match.kind), match.get_kind_display())


@register.inclusion_tag("ladders/interval.html")
def interval_bar(row: Row, axis: Axis) -> dict[str, Any]:
    if row.elo is None or row.low is None or row.high is None:
        return {}
    return {"low": axis.place(row.low), "elo": axis.place(row.elo), "high": axis.place(row.high)}
