"""Games, matches and ratings as pages name and draw them."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.urls import reverse

from arena import installed_games
from arena.ladders.leaderboard import Row
from arena.matches.models import Match
from arena.web.ladders import Axis

register = template.Library()

_KINDS = {
    Match.Kind.CHECK: "Upload check",
    Match.Kind.TRY: "Trial",
    Match.Kind.PERSON: "Played by hand",
    Match.Kind.CONTEST: "Finals",
    Match.Kind.CALIBRATION: "Trying a pass mark",
}


@register.filter
def game_title(name: str) -> str:
    """A game whose package was removed still has bots and matches."""
    game = installed_games.find(name)
    return game.title if game else name


@register.simple_tag
def rules_address(name: str, rules: int) -> str:
    """The page of that version of a game's rules."""
    game = installed_games.find(name)
    is_latest = game is None or game.rules == rules
    return reverse("game", args=[name], query=None if is_latest else {"rules": rules})


@register.inclusion_tag("games/earlier_rules.html")
def earlier_rules_notice(name: str, rules: int) -> dict[str, Any]:
    game = installed_games.find(name)
    if game is None or game.rules == rules or not installed_games.find(name, rules):
        return {}
    return {"rules": rules, "latest": game.rules, "address": rules_address(name, rules)}


@register.filter
def options_of(options: Mapping[str, Any], game_name: str) -> list[tuple[str, str]]:
    """The names and values of the options that are set, as a person would type them."""
    game = installed_games.find(game_name)
    formats = {option.name: option.format for option in game.options} if game else {}
    texts = {
        name: formats.get(name, _format_unknown)(value)
        for name, value in options.items()
        if value is not None
    }
    return [(name, text) for name, text in texts.items() if text]


def _format_unknown(value: object) -> str:
    """For an option that is gone, alone or with its game."""
    if isinstance(value, list):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


@register.filter
def kind_title(kind: str) -> str:
    return _KINDS.get(Match.Kind(kind), Match.Kind(kind).label)


@register.filter
def match_kind(match: Match) -> str:
    return kind_title(match.kind)


@register.inclusion_tag("ladders/interval.html")
def interval_bar(row: Row, axis: Axis) -> dict[str, Any]:
    if row.elo is None or row.low is None or row.high is None:
        return {}
    return {"low": axis.place(row.low), "elo": axis.place(row.elo), "high": axis.place(row.high)}
