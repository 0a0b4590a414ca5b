"""A bot's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from arena.competitions import access, entering, finding
from arena.competitions.ladder.places import Place, places
from arena.matches.listing import SEATED, of_bot
from arena.submissions.models import Version
from arena.web.bots.elo import rated_versions
from arena.web.bots.rights import rights
from arena.web.matches.lists import with_seats
from arena.web.parameters import signed_in

_VERSIONS_SHOWN = 5
_MATCHES_SHOWN = 6


def bot(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = finding.visible_bot(request.user, bot_id)
    competition = bot.entry.competition
    versions = list(rated_versions(request, bot).order_by("-number")[:_VERSIONS_SHOWN])
    matches = with_seats(of_bot(access.visible_matches(request.user), bot.pk))
    context = rights(request, bot)
    shows_ladder = access.can_see_ladder(request.user, competition)
    ladder = places(competition) if shows_ladder else []
    place = next((place for place in ladder if place.bot == bot.pk), None)
    elsewhere = entering.enterable(signed_in(request)) if context["is_mine"] else []
    context |= {
        "competition": competition,
        "versions": versions,
        "latest": versions[0] if versions else None,
        "place": place,
        "bots_on_ladder": len(ladder),
        "matches": matches.order_by(f"-{SEATED}")[:_MATCHES_SHOWN],
        "poll_seconds": _poll_seconds(versions, place),
        "shows_ladder": shows_ladder,
        "elsewhere": [each for each in elsewhere if each.game == bot.game and each != competition],
    }
    return render(request, "bots/bot.html", context)


def _poll_seconds(versions: list[Version], place: Place | None) -> int:
    """Quicker while someone is likely to be waiting for a verdict or a first rating."""
    if any(version.status == Version.Status.CHECKING for version in versions):
        return 1
    return 3 if place and place.elo is None else 10
