"""A page for a projector, which alternates standings and games.

It is usually opened by an organiser, so it shows only what the room may see, whoever is signed in.
"""

import random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from arena.competitions import access, finding
from arena.competitions.ladder.places import standings_for_paging
from arena.competitions.models import Competition
from arena.matches.models import Match

_ROWS = 20
_RECENT_MATCHES = 30


def screen(request: HttpRequest, slug: str) -> HttpResponse:
    competition = finding.visible_competition(request.user, slug)
    standings = standings_for_paging(competition, access.Audience(competition))
    context = {
        "competition": competition,
        "standings": standings,
        "rows": standings.rows[:_ROWS],
        "more": max(0, len(standings.rows) - _ROWS),
        "announcement": competition.announcements.first(),
    }
    return render(request, "replays/screen.html", context)


def next_game(request: HttpRequest, slug: str) -> HttpResponse:
    """A recent game as a piece of a page, or 204 if there is none to show."""
    if not (matches := _recent_matches(finding.visible_competition(request.user, slug))):
        return HttpResponse(status=204)
    match = random.choice(matches)
    context = {"match": match, "number": random.randint(1, match.games)}
    return render(request, "replays/screen_game.html", context)


def _recent_matches(competition: Competition) -> list[Match]:
    """Of the finals once any can be watched, and until then of the ladder."""
    room = access.Audience(competition)
    watchable = access.visible_matches(room).filter(replay__isnull=False, sealed=False)
    # Asking first spares a search through all the matches of a hidden ladder.
    ladder = [competition.ladder_id] if access.can_see_ladder(room, competition) else []
    for pool in [competition.finals_id, *ladder]:
        if recent := list(watchable.filter(pool=pool).order_by("-pk")[:_RECENT_MATCHES]):
            return recent
    return []
