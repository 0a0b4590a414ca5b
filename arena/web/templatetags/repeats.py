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


@register.simple_tag
def advice_on_repeats(competition: Competition) -> str:
    if not (game := installed_games.find(competition.game)):
        return ""
    steps = [remedy(game)]
    if game.opening is None:
        steps.append("Once the site is restarted, competitions have the option opening.")
    if competition.is_frozen:
        steps.append(
            "These finals keep their options. To play with others, copy the competition, and have "
            "everyone enter again."
        )
    else:
        steps.append(
            "Set it in the competition's settings, which restarts the ladder. Do so before the "
            "finals: they and the assessments would tell as little."
        )
    return " ".join(steps)


@register.filter
def has_repeating_grades(competition: Competition) -> bool:
    grades = Grade.objects.filter(assessment__competition=competition)
    return grades.filter(repeats__gte=ENOUGH_REPEATS).exists()


@register.filter
def repeats_in(match: Match) -> int:
    return stored.outcomes(match).repeats if match.status == Match.Status.FINISHED else 0
