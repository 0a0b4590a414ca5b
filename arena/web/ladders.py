"""Leaderboards."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

import games
from arena.competitions import access
from arena.competitions.models import Competition
from arena.competitions.tables import Row, ladder_rows
from arena.web.paging import page_by_number

_BOTS_HEAD_TO_HEAD = 8


@dataclass(frozen=True)
class Scale:
    """Places ratings on a bar from 0 to 100, so that the rows' intervals can be compared."""

    low: float
    high: float

    @classmethod
    def around(cls, rows: list[Row]) -> "Scale":
        # A newcomer's wide interval is cut off, instead of squeezing everyone else's.
        elos = [row.elo for row in rows if row.elo is not None] or [0]
        margin = max(40, (max(elos) - min(elos)) / 10)
        return cls(min(elos) - margin, max(elos) + margin)

    def place(self, elo: float) -> float:
        return round(min(100, max(0, 100 * (elo - self.low) / (self.high - self.low))), 1)


def open_ladders() -> list[Competition]:
    """One for each installed game, in the games' order."""
    ladders = {each.game: each for each in Competition.objects.filter(is_open_ladder=True)}
    return [ladders[name] for name in games.available() if name in ladders]


def ladder_list(request: HttpRequest) -> HttpResponse:
    if not (ladders := open_ladders()):
        raise Http404
    return redirect("ladder", ladders[0].slug)


def leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    competition = get_object_or_404(access.visible_ladders(request.user), slug=slug)
    everyone = rows = ladder_rows(competition)
    own = set(access.own_bots(request.user).values_list("pk", flat=True))
    if search := request.GET.get("q", "").strip():
        rows = [row for row in rows if search.casefold() in str(row.version.bot).casefold()]
    if (show := request.GET.get("show")) == "mine":
        rows = [row for row in rows if row.version.bot_id in own]
    elif show == "people":
        rows = [row for row in rows if not row.version.bot.is_house]
    page = page_by_number(request, rows)
    context = {
        "competition": competition,
        "game": games.available().get(competition.game),
        "open_ladders": open_ladders(),
        "page": page,
        "scale": Scale.around(list(page)),
        "own": own,
        "search": search,
        "show": show,
        "leaders": everyone[:_BOTS_HEAD_TO_HEAD],
    }
    return render(request, "ladders/leaderboard.html", context)
