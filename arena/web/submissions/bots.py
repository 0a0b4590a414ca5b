"""Lists of bots, and a bot's own page."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from arena import lookups
from arena.competitions import access, entering
from arena.competitions.deadlines import deadline_for, why_closed
from arena.competitions.membership import member_of
from arena.competitions.models import Entry, Recheck
from arena.filters import BotFilter, id_key, of_bot
from arena.ladders.leaderboard import LadderPlace, places
from arena.matches.models import Match
from arena.milestones import reports
from arena.standings.models import Rating
from arena.submissions.models import Bot, Version
from arena.web.matches import with_seats
from arena.web.paging import page_by_id
from arena.web.parameters import filtered, signed_in

_VERSIONS_SHOWN = 5
_MATCHES_SHOWN = 6


@login_required
def my_bots(request: HttpRequest) -> HttpResponse:
    latest = Version.objects.filter(bot=OuterRef("pk")).order_by("-number")
    bots = _for_table(request, access.own_bots(request.user)).annotate(
        latest_status=Subquery(latest.values("status")[:1])
    )
    context = {
        "page": page_by_id(request, bots),
        "games": access.visible_games(request.user).values(),
    }
    return render(request, "submissions/mine.html", context)


def bot_list(request: HttpRequest) -> HttpResponse:
    filters = filtered(request, BotFilter, access.visible_bots(request.user).filter(is_house=False))
    query = filters.form.cleaned_data
    context = {
        "page": page_by_id(request, _for_table(request, filters.qs)),
        "games": access.visible_games(request.user).values(),
        "search": query["q"],
        "chosen_game": query["game"],
        "published": query["source"] == "published",
    }
    return render(request, "submissions/list.html", context)


def _for_table(request: HttpRequest, bots: QuerySet[Bot]) -> QuerySet[Bot]:
    bots = bots.select_related("owner", "playing", "entry__competition")
    return bots.annotate(
        elo=ladder_elo(request, "playing", "entry__competition__ladder"),
        is_inspectable=Exists(access.inspectable_bots(request.user).filter(pk=OuterRef("pk"))),
    )


def bot(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = lookups.visible_bot(request.user, bot_id)
    competition = bot.entry.competition
    versions = list(rated_versions(request, bot).order_by("-number")[:_VERSIONS_SHOWN])
    context = rights(request, bot)
    shows_ladder = access.can_see_ladder(request.user, competition)
    ladder = places(competition) if shows_ladder else []
    place = next((place for place in ladder if place.bot == bot.pk), None)
    elsewhere = entering.enterable(signed_in(request)) if context["is_mine"] else []
    counting = bot.entry.version if context["shows_messages"] else None
    practice = reports.report(bot.entry, counting) if counting else None
    context |= {
        "practice": practice,
        "competition": competition,
        "versions": versions,
        "latest": versions[0] if versions else None,
        "place": place,
        "bots_on_ladder": len(ladder),
        "matches": recent_matches(request, bot),
        "can_be_challenged": not context["is_mine"] and _can_be_challenged(request, bot),
        "poll_seconds": _poll_seconds(versions, place, practice),
        "shows_ladder": shows_ladder,
        "elsewhere": [each for each in elsewhere if each.game == bot.game and each != competition],
    }
    if not bot.playing:
        context["dropped"] = bot.versions.filter(recheck__status=Recheck.Status.FAILED).last()
        context["fallback"] = bot.playable_versions().first()
        context["mend_by"] = deadline_for(competition, member_of(request.user, competition))
    return render(request, "submissions/bot.html", context)


def recent_matches(request: HttpRequest, bot: Bot, number: int | None = None) -> QuerySet[Match]:
    """Without the batches of comparisons and practice, which are many and have their own pages."""
    batches = [Match.Kind.COMPARISON, Match.Kind.PRACTICE, Match.Kind.CALIBRATION]
    matches = access.visible_matches(request.user).exclude(kind__in=batches)
    matches = with_seats(of_bot(matches, bot.pk, number))
    return matches.order_by(f"-{id_key(matches)}")[:_MATCHES_SHOWN]


def _can_be_challenged(request: HttpRequest, bot: Bot) -> bool:
    return access.challengeable_bots(request.user).filter(pk=bot.pk).exists()


def _poll_seconds(
    versions: list[Version], place: LadderPlace | None, practice: reports.Report | None
) -> int:
    """Quicker while someone is likely to be waiting for a verdict, a result or a first rating."""
    if any(version.status == Version.Status.CHECKING for version in versions):
        return 1
    return 3 if (place and place.elo is None) or (practice and practice.is_coming) else 10


def rights(request: HttpRequest, bot: Bot) -> dict[str, Any]:
    is_mine = access.can_edit_bot(request.user, bot)
    can_change = is_mine and _takes_changes(request.user, bot.entry)
    inspects = is_mine or access.can_inspect(request.user, bot)
    return {
        "bot": bot,
        "is_mine": is_mine,
        "can_change": can_change,
        "can_upload": can_change and not bot.retired_at,
        "shows_messages": inspects,
        "shows_source": inspects or access.can_see_source(request.user, bot),
    }


def _takes_changes(user: access.AnyUser, entry: Entry) -> bool:
    """Only decides which buttons are shown. `entering` decides what is allowed."""
    if entry.role == Entry.Role.REFERENCE:
        return True
    member = member_of(user, entry.competition)
    is_ruled_out = entry.disqualified_at or entry.withdrawn_by_organiser
    return not is_ruled_out and why_closed(entry.competition, member) is None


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
