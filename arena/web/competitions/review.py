"""Similar code and odd results, for an organiser to judge."""

from django.http import Http404, HttpRequest, HttpResponse

from arena.competitions.models import Competition
from arena.competitions.review import similarity
from arena.competitions.review.flags import flags
from arena.web.competitions.frame import for_organisers, show
from arena.web.paging import page_by_number


@for_organisers
def review(request: HttpRequest, competition: Competition) -> HttpResponse:
    report = similarity.report(competition, request.user)
    page = page_by_number(request, report.between_entries)
    return show(
        request, competition, "manage/review", report=report, page=page, flags=flags(competition)
    )


@for_organisers
def side_by_side(
    request: HttpRequest, competition: Competition, first: str, second: str
) -> HttpResponse:
    if (sides := similarity.side_by_side(competition, request.user, first, second)) is None:
        raise Http404
    listed = [(program, list(files.items())) for program, files in sides]
    return show(request, competition, "manage/side_by_side", sides=listed)
