"""Finds the bot that an address names, for someone who may see it."""

from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from arena.competitions import access
from arena.standings.models import Rating
from arena.submissions.models import Bot, Version


def visible_bot(request: HttpRequest, bot_id: int | None) -> Bot:
    bots = access.visible_bots(request.user)
    related = ["owner", "playing", "entry__competition__ladder", "entry__team"]
    return get_object_or_404(bots.select_related(*related), pk=bot_id)


def own_bot(request: HttpRequest, bot_id: int | None) -> Bot:
    bot = visible_bot(request, bot_id)
    if not access.can_edit_bot(request.user, bot):
        raise PermissionDenied("Only a bot's owner and their team can change it.")
    return bot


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
