"""Checking a ladder's ratings for oneself."""

import shlex

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render

import games
from arena.competitions import access
from arena.ratings.elo import ESTABLISHED_GAMES
from arena.standings import export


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
    return render(request, "standings/about.html", context)


def download_results(request: HttpRequest, slug: str) -> StreamingHttpResponse:
    competition = get_object_or_404(access.visible_ladders(request.user), slug=slug)
    games.get(competition.game)  # If it is gone, a refusal must come before the stream begins.
    return StreamingHttpResponse(
        export.lines(competition.ladder),
        content_type="application/x-ndjson",
        headers={"Content-Disposition": f'attachment; filename="{slug}-results.jsonl"'},
    )
