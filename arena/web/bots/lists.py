"""Lists of bots."""

from django.contrib.auth.decorators import login_required
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

import games
from arena.competitions import access
from arena.submissions.models import Bot, Version
from arena.web.bots.elo import ladder_elo
from arena.web.paging import page_by_id


@login_required
def my_bots(request: HttpRequest) -> HttpResponse:
    latest = Version.objects.filter(bot=OuterRef("pk")).order_by("-number")
    bots = _for_table(request, access.own_bots(request.user)).annotate(
        latest_status=Subquery(latest.values("status")[:1])
    )
    context = {"page": page_by_id(request, bots), "games": games.available().values()}
    return render(request, "bots/mine.html", context)


def bot_list(request: HttpRequest) -> HttpResponse:
    bots = access.visible_bots(request.user).filter(is_house=False)
    if search := request.GET.get("q", "").strip()[:100]:
        bots = bots.filter(Q(name__icontains=search) | Q(owner__username__icontains=search))
    if game := request.GET.get("game", ""):
        bots = bots.filter(game=game)
    if published := request.GET.get("source") == "published":
        bots = bots.filter(is_public=True)
    context = {
        "page": page_by_id(request, _for_table(request, bots)),
        "games": games.available().values(),
        "search": search,
        "chosen_game": game,
        "published": published,
    }
    return render(request, "bots/list.html", context)


def _for_table(request: HttpRequest, bots: QuerySet[Bot]) -> QuerySet[Bot]:
    bots = bots.select_related("owner", "playing", "entry__competition")
    return bots.annotate(elo=ladder_elo(request, "playing", "entry__competition__ladder"))
