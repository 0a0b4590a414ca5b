"""Leaderboards, and checking their ratings for oneself."""

import shlex
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from arena import installed_games
from arena.competitions import access
from arena.exports.downloads import ladder_results
from arena.ladders.earlier import earlier_rows
from arena.ladders.leaderboard import Row, places, rows_at
from arena.ladders.open import open_ladders
from arena.ratings.elo import ESTABLISHED_GAMES
from arena.spectating.answers import shared_polls
from arena.standings import export
from arena.web.paging import page_by_number

_BOTS_HEAD_TO_HEAD = 8
_EARLIER_LISTED = 20


@dataclass(frozen=True)
class Axis:
    """Places ratings on a bar from 0 to 100, so that the rows' intervals can be compared."""

    low: float
    high: float

    @classmethod
    def around(cls, rows: list[Row]) -> "Axis":
        # A newcomer's wide interval is cut off, instead of squeezing everyone else's.
        elos = [row.elo for row in rows if row.elo is not None] or [0]
        margin = max(40, (max(elos) - min(elos)) / 10)
        return cls(min(elos) - margin, max(elos) + margin)

    def place(self, elo: float) -> float:
        return round(min(100, max(0, 100 * (elo - self.low) / (self.high - self.low))), 1)


def ladder_list(request: HttpRequest) -> HttpResponse:
    if not (ladders := open_ladders()):
        return to_competitions(request)
    return redirect("ladder", ladders[0].slug)


def to_competitions(request: HttpRequest) -> HttpResponse:
    messages.info(request, "This site runs no open ladder. Bots play in its competitions.")
    return redirect("competitions:list")


def leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    is_personal = request.GET.get("show") == "mine"
    return (_leaderboard if is_personal else shared_polls(_leaderboard))(request, slug)


def _leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    competition = get_object_or_404(access.visible_ladders(request.user), slug=slug)
    everyone = chosen = places(competition)
    own = set(access.own_bots(request.user).values_list("pk", flat=True))
    if search := request.GET.get("q", "").strip():
        chosen = [place for place in chosen if search.casefold() in place.label.casefold()]
    if (show := request.GET.get("show")) == "mine":
        chosen = [place for place in chosen if place.bot in own]
    elif show == "people":
        chosen = [place for place in chosen if not place.is_house]
    page = page_by_number(request, chosen)
    rows = rows_at(competition, page)
    is_top = chosen is everyone and page.number == 1
    context = {
        "competition": competition,
        "game": installed_games.find(competition.game),
        "open_ladders": open_ladders(),
        "page": page,
        "rows": rows,
        "axis": Axis.around(rows),
        "own": own,
        "search": search,
        "show": show,
        "earlier": list(competition.earlier_ladders.defer("versions")[:_EARLIER_LISTED]),
        "leaders": rows[:_BOTS_HEAD_TO_HEAD] if is_top else [],
    }
    return render(request, "ladders/leaderboard.html", context)


def earlier_leaderboard(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    competition = get_object_or_404(access.visible_ladders(request.user), slug=slug)
    ladder = get_object_or_404(competition.earlier_ladders, number=number)
    page = page_by_number(request, earlier_rows(ladder))
    context = {
        "competition": competition,
        "ladder": ladder,
        "page": page,
        "rows": list(page),
        "axis": Axis.around(list(page)),
        "own": set(access.own_bots(request.user).values_list("pk", flat=True)),
    }
    return render(request, "ladders/earlier.html", context)


def about_ratings(request: HttpRequest, slug: str) -> HttpResponse:
    competition = get_object_or_404(access.visible_ladders(request.user), slug=slug)
    anchors = export.anchors(competition.ladder)
    command = ["arena", "rate", f"{slug}-results.jsonl"]
    for label, elo in anchors.items():
        command += ["--anchor", f"{label}={elo:g}"]
    if competition.k_factor is not None:
        command += ["--k-factor", f"{competition.k_factor:g}"]
    context = {
        "competition": competition,
        "anchors": anchors,
        "command": shlex.join(command),
        "established_games": ESTABLISHED_GAMES,
    }
    return render(request, "ladders/about_ratings.html", context)


def download_results(request: HttpRequest, slug: str) -> StreamingHttpResponse:
    return ladder_results(get_object_or_404(access.visible_ladders(request.user), slug=slug))
