"""Similar code and odd results, for an organiser to judge."""

from django.http import Http404, HttpRequest, HttpResponse

from arena.competitions.models import Competition
from arena.fairplay import similarity
from arena.fairplay.odd_results import odd_results
from arena.web.competitions.layout import for_organisers, show
from arena.web.paging import page_by_number


@for_organisers
def review(request: HttpRequest, competition: Competition) -> HttpResponse:
    report = similarity.report(competition, request.user)
    page = page_by_number(request, report.between_entries)
    return show(
        request,
        competition,
        "fairplay/report.html",
        report=report,
        page=page,
        flags=odd_results(competition),
    )


@for_organisers
def side_by_side(
    request: HttpRequest, competition: Competition, first: str, second: str
) -> HttpResponse:
    if (sides := similarity.side_by_side(competition, request.user, first, second)) is None:
        raise Http404
    listed = [(program, list(files.items())) for program, files in sides]
    return show(request, competition, "fairplay/side_by_side.html", sides=listed)
