"""Adding a version's Elo to a query, for someone who may see its ladder."""

from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest

from arena.competitions import access
from arena.standings.models import Rating
from arena.submissions.models import Bot, Version


def rated_versions(request: HttpRequest, bot: Bot) -> QuerySet[Version]:
    """The bot's versions, each with its `elo` if the user may see the ladder."""
    return bot.versions.annotate(elo=ladder_elo(request, "pk", "bot__entry__competition__ladder"))


def ladder_elo(request: HttpRequest, version: str, ladder: str) -> Subquery:
    """An annotation, given the outer query's paths to a version and to its ladder."""
    ratings = Rating.objects.filter(
        version=OuterRef(version),
        pool=OuterRef(ladder),
        pool__in=access.visible_ladders(request.user).values("ladder"),
    )
    return Subquery(ratings.values("elo")[:1])
