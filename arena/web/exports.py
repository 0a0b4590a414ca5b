"""A competition's files."""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from arena import lookups
from arena.competitions.models import Competition
from arena.exports import downloads, gradebooks
from arena.grading.sheet import sheet
from arena.web.competitions.layout import for_organisers, show


def download(request: HttpRequest, slug: str, file: str) -> HttpResponseBase:
    competition = lookups.visible_competition(request.user, slug)
    return downloads.download(competition, request.user, file, request.GET.get("only", ""))


@for_organisers
def gradebook(request: HttpRequest, competition: Competition) -> HttpResponse:
    marked, systems = sheet(competition), []
    for name, system in gradebooks.SYSTEMS.items():
        rows = gradebooks.known_to(system, marked.rows)
        known = {row.member.pk for row in rows}
        left_out = [row.member for row in marked.rows if row.member.pk not in known]
        systems.append((name, system, len(known), left_out, gradebooks.caveat(system, rows)))
    waiting = sum(row.total is None for row in marked.rows)
    return show(
        request,
        competition,
        "exports/gradebook.html",
        systems=systems,
        waiting=waiting,
        possible=marked.possible,
    )
