"""A game's page, and its frames."""

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from arena.competitions import access, finding
from arena.errors import Refused
from arena.matches import stored
from arena.matches.models import Match, Replay
from arena.viewer.frames import reel_json, reel_of
from arena.viewer.insights import Private, insights_of
from arena.web.replays.answers import json_answer
from bots.seating import anonymous_numbers
from games import SetupError
from games.records import RecordError


def _watchable(request: HttpRequest, match_id: int, number: int) -> Match:
    match = finding.unsealed_match(request.user, match_id)
    if not 1 <= number <= match.games:
        raise Http404("The match has no such game.")
    return match


def replay(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    match = _watchable(request, match_id, number)
    kept = Replay.objects.filter(pk=match.pk).exists()
    context = {"match": match, "number": number, "kept": kept}
    return render(request, "replays/replay.html", context, status=200 if kept else 404)


def frames(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    match = _watchable(request, match_id, number)
    try:
        record = stored.record(match, number - 1)
        if not (private := _private(request, match, number)):
            return json_answer(msgspec.Raw(reel_json(record)))
        reel = reel_of(record)
        reel.insights = insights_of(record, reel, private)
    except (Refused, RecordError, SetupError) as error:
        return json_answer({"detail": str(error)}, status=404)
    return json_answer(reel)


def _private(request: HttpRequest, match: Match, number: int) -> Private | None:
    if not (positions := access.readable_positions(request.user, match)):
        return None
    seating = stored.outcomes(match).seating(number - 1)
    numbers = anonymous_numbers(bytes(match.seed), match.players)
    return Private(
        number - 1,
        {seating.index(position): stored.log(match, position) for position in positions},
        stored.move_times(match)[number - 1],
        [numbers[position] for position in seating],
        f"arena download {match.pk}\n"
        f"arena debug bot.py match-{match.pk}.jsonl --pdb --game {number} --move",
    )
