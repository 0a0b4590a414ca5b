"""Standings and rounds, as far as the reader may know them."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from arena import lookups
from arena.competitions import access
from arena.competitions.models import Competition
from arena.finals import formats, rankings, state
from arena.finals.formats.knockout import Knockout
from arena.finals.rankings import standings_for_paging, visible_revisions, visible_rounds
from arena.finals.rounds import ENDINGS
from arena.finals.table_views import TableView, table_views, tables_in
from arena.lifecycle import estimates
from arena.spectating.answers import shared_polls
from arena.web.competitions.layout import show
from arena.web.paging import page_by_number
from arena.web.parameters import whole_number

_Status = Competition.Status


@dataclass(frozen=True)
class Column:
    name: str
    tables: list[TableView | None]


def bracket_of(format: Knockout, views: list[TableView]) -> list[Column]:
    """Its shape follows from the number of entries alone, so it gives no hidden result away."""
    drawn = {(view.round, view.number): view for view in views}
    return [
        Column(
            format.round_name(number),
            [drawn.get((number, table + 1)) for table in range(2 ** (format.rounds - number))],
        )
        for number in range(1, format.rounds + 1)
    ]


@shared_polls
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    competition = lookups.visible_competition(request.user, slug)
    if not competition.has["finals"]:
        return redirect("ladder", slug)
    shown = standings_for_paging(competition, request.user)
    revisions = visible_revisions(request.user, competition)
    has_repeats = shown.final and rankings.leaves_out_repeats(competition, shown.rows)
    if shown.final and (revision := whole_number(request.GET, "revision")):
        shown.final = get_object_or_404(revisions, revision=revision)
        shown.rows = rankings.finals_rows(competition, shown.final.rows)
    page = page_by_number(request, shown.rows, 100)
    return show(
        request,
        competition,
        "finals/standings.html",
        standings=shown,
        by=competition.format if shown.stage != "ladder" else "",
        ladder_is_shown=access.can_see_ladder(request.user, competition),
        page=page,
        podium=[row for row in page[:3] if row.prize and shown.final and page.number == 1],
        has_forfeits=any(row.missed for row in page),
        has_repeats=has_repeats,
        own=_own_bots(request, competition),
        revisions=revisions.defer("rows") if shown.final else [],
        ending=ENDINGS[shown.final.ending] if shown.final else "",
        round_name=shown.round and state.format_of(competition).round_name(shown.round.number),
        tie_breaks=formats.FORMATS[competition.format].tie_breaks,
        estimate=_progress(competition, shown.hidden),
        is_live=not shown.final and not competition.is_cancelled,
    )


@shared_polls
def rounds(request: HttpRequest, slug: str) -> HttpResponse:
    competition = lookups.visible_competition(request.user, slug)
    # An organiser can put the bracket on a projector, and reveal it from another device.
    user = access.Audience(competition) if "audience" in request.GET else request.user
    hidden = not access.can_see_results(user, competition)
    seen = visible_rounds(user, competition)
    numbered = {each.number: each for each in seen.defer("standings")}
    context: dict[str, object] = {
        "own": _own_bots(request, competition),
        "hidden": hidden,
        "is_live": hidden or competition.status not in (_Status.FINISHED, _Status.CANCELLED),
        "tie_breaks": formats.FORMATS[competition.format].tie_breaks,
    }
    format = state.format_of(competition) if competition.plan else None
    if isinstance(format, Knockout) and format.plan.finalists:
        views = table_views(competition, tables_in(numbered.values()))
        context["bracket"] = bracket_of(format, views)
    elif format and numbered:
        chosen = numbered.get(whole_number(request.GET, "round") or 0) or numbered[max(numbered)]
        page = page_by_number(request, tables_in([chosen]), 48)
        context |= {"numbers": list(numbered), "round": chosen, "page": page}
        context["tables"] = table_views(competition, page)
    return show(request, competition, "finals/rounds.html", **context)


def _own_bots(request: HttpRequest, competition: Competition) -> set[int]:
    own = access.own_bots(request.user).filter(entry__competition=competition)
    return set(own.values_list("pk", flat=True))


def _progress(competition: Competition, hidden: bool) -> estimates.TimeEstimate | None:
    running = competition.status == _Status.RUNNING and not hidden
    return estimates.estimate(competition) if running else None
