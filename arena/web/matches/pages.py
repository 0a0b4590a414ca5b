"""A match's own page, and its downloads."""

import io
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render

from arena.competitions import access, finding
from arena.competitions.models import Competition
from arena.matches import stored
from arena.matches.models import Match
from arena.web.matches.report import log_text, report
from arena.web.paging import page_by_number
from games.records import to_lines

_GAMES_PER_PAGE = 24


def match(request: HttpRequest, match_id: int) -> HttpResponse:
    match = finding.visible_match(request.user, match_id)
    if request.headers.get("HX-Request") and not match.is_open:
        # The page was waiting for the result, and now has much more to show.
        return HttpResponse(headers={"HX-Refresh": "true"})
    context = report(request, match)
    context["competition"] = _competition_of(request, match)
    if match.status == Match.Status.FINISHED and not match.sealed:
        positions = [standing.seat.position for standing in context["standings"]]
        context |= _games(request, match, positions)
    return render(request, "matches/match.html", context)


def _competition_of(request: HttpRequest, match: Match) -> Competition | None:
    if match.pool_id is None:
        return None
    competitions = access.visible_competitions(request.user)
    return competitions.filter(Q(ladder=match.pool_id) | Q(finals=match.pool_id)).first()


def _games(request: HttpRequest, match: Match, positions: list[int]) -> dict[str, Any]:
    played = stored.outcomes(match)
    page = page_by_number(request, range(len(played.scores)), _GAMES_PER_PAGE)

    def cell(game: int, position: int) -> dict[str, Any]:
        fault = played.faults[game, position]
        return {
            "score": f"{played.scores[game, position]:g}",
            "won": played.ranks[game, position] == 1 and not fault,
            "fault": stored.FAULT_KINDS[fault - 1] if fault else None,
        }

    rows = [(game + 1, [cell(game, position) for position in positions]) for game in page]
    return {"page": page, "games": rows}


def records(request: HttpRequest, match_id: int) -> FileResponse:
    match = finding.unsealed_match(request.user, match_id)
    return _download(to_lines(stored.records(match)), f"match-{match.pk}.jsonl")


def log(request: HttpRequest, match_id: int, position: int) -> FileResponse:
    match = finding.visible_match(request.user, match_id)
    if position not in access.readable_positions(request.user, match):
        raise PermissionDenied("A bot's log is for its owner.")
    return _download(log_text(match, position).encode(), f"match-{match.pk}-{position}.log")


def _download(data: bytes, name: str) -> FileResponse:
    return FileResponse(
        io.BytesIO(data),
        as_attachment=True,
        filename=name,
        content_type="text/plain; charset=utf-8",
    )
