"""The list of matches. Each filter follows an index, since there may be millions."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from arena.competitions import access, finding
from arena.competitions.models import Competition
from arena.matches.listing import SEATED, of_bot
from arena.matches.models import OPEN, Match, Seat
from arena.web.paging import page_by_id
from arena.web.parameters import whole_number

_COMPETITIONS_OFFERED = 50
_RECENT = 50


def with_seats(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Gives each match `ranked_seats`, the best first. `seats` keeps the order of positions."""
    seats = Seat.objects.select_related("version__bot__owner").defer("version__message")
    ranked = seats.order_by("match_id", "mean_rank", "position")
    return matches.select_related("requested_by").prefetch_related(
        Prefetch("seats", ranked, to_attr="ranked_seats")
    )


def recent_match(competition: Competition) -> Match | None:
    """The latest on the competition's ladder that anyone can watch."""
    recent = Match.objects.filter(pool=competition.ladder_id).order_by("-pk").values("pk")[:_RECENT]
    watchable = access.visible_matches(AnonymousUser()).filter(replay__isnull=False, sealed=False)
    return watchable.filter(pk__in=recent).order_by("-pk").first()


def match_list(request: HttpRequest) -> HttpResponse:
    matches, key = access.visible_matches(request.user), "pk"
    competitions = access.visible_competitions(request.user)
    bot = competition = None
    if request.GET.get("bot"):
        bot = finding.visible_bot(request.user, whole_number(request.GET, "bot"))
        matches, key = of_bot(matches, bot.pk), SEATED
    if slug := request.GET.get("competition"):
        competition = finding.visible_competition(request.user, slug)
    elif game := request.GET.get("game"):
        competition = finding.ladder_of_game(game)
    if competition:
        matches = matches.filter(pool__in=competition.listed_pools)
    if (show := request.GET.get("show")) == "open":
        # As a subquery it reads the few open matches, whichever other filters are set.
        matches = matches.filter(pk__in=Match.objects.filter(status__in=OPEN).values("pk"))
    elif show == "requested" and request.user.is_authenticated:
        matches = matches.filter(requested_by=request.user)
    offered = list(competitions.order_by("-is_open_ladder", "-pk")[:_COMPETITIONS_OFFERED])
    context = {
        "page": page_by_id(request, with_seats(matches), key=key),
        "bot": bot,
        "competition": competition,
        "competitions": offered if competition in (None, *offered) else [competition, *offered],
        "show": show,
    }
    return render(request, "matches/list.html", context)
