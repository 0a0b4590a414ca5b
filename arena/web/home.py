"""The pages that a newcomer sees first."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from arena import installed_games
from arena.competitions import access
from arena.competitions.models import Competition
from arena.ladders.leaderboard import places, rows_at
from arena.ladders.open import open_ladders
from arena.web import kit
from arena.web.matches import recent_match
from bots.match import Limits

_LEADERS = 5
_EXAMPLE = """\
def act(view):
    if view.card - view.pot <= 10:
        return "take"
    return "pass"
"""


def home(request: HttpRequest) -> HttpResponse:
    ladders = open_ladders()
    events = access.visible_competitions(request.user).events()
    match = next(filter(None, map(recent_match, ladders)), None)
    if match and request.headers.get("HX-Trigger") == "first-game":
        return HttpResponse(headers={"HX-Refresh": "true"})
    context = {
        "ladders": [
            {
                "ladder": each,
                "game": installed_games.get(each.game),
                "rows": rows_at(each, places(each)[:_LEADERS]),
            }
            for each in ladders
        ],
        "other_games": [
            game
            for name, game in access.visible_games(request.user).items()
            if all(each.game != name for each in ladders)
        ],
        "match": match,
        "competitions": events.exclude(status=Competition.Status.CANCELLED).order_by("-pk")[:3],
        "example": _EXAMPLE,
    }
    return render(request, "home/home.html", context)


def start(request: HttpRequest) -> HttpResponse:
    context = {"limits": Limits(), "example": _EXAMPLE, "kit": kit.instructions(request)}
    return render(request, "home/start.html", context)
