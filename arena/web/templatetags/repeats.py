"""Saying why games that only repeat each other were cut short, and what to do about it."""

from typing import Any

from django import template

from arena import installed_games
from arena.competitions import access
from arena.competitions.models import Competition
from arena.grading.models import Grade
from arena.matches import stored
from arena.matches.models import Match
from arena.standings.models import TableRepeats
from bots.repeats import ENOUGH_REPEATS, remedy

register = template.Library()


@register.inclusion_tag("standings/repeats.html", takes_context=True)
def repeats_notice(context: template.Context, competition: Competition) -> dict[str, Any]:
    pool = competition.ladder_id if competition.plan is None else competition.finals_id
    tables = TableRepeats.objects.filter(pool_id=pool, is_exhausted=True).count()
    is_manager = bool(tables) and access.can_manage(context["request"].user, competition)
    return {"tables": tables, "competition": competition, "is_manager": is_manager}


@register.filter
def remedy_for_repeats(game: str) -> str:
    installed = installed_games.find(game)
    return remedy(installed) if installed else ""


@register.filter
def has_repeating_grades(competition: Competition) -> bool:
    grades = Grade.objects.filter(assessment__competition=competition)
    return grades.filter(repeats__gte=ENOUGH_REPEATS).exists()


@register.filter
def repeats_in(match: Match) -> int:
    return stored.outcomes(match).repeats if match.status == Match.Status.FINISHED else 0
