"""A game's replay, and the screen for an event.

The screen is usually opened by an organiser, so it shows only what the room may see.
"""

import random
import re
from pathlib import Path

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from arena import installed_games, lookups
from arena.competitions import access
from arena.competitions.models import Competition
from arena.environment import CHECKOUT
from arena.errors import Refused
from arena.finals.rankings import standings_for_paging
from arena.matches import stored
from arena.matches.models import Match, Replay
from arena.replays.frames import animation_json, animation_of
from arena.replays.insights import Private, insights_of
from arena.spectating.answers import shared_polls
from bots.seating import anonymous_numbers
from games import SetupError
from games.records import RecordError

_ROWS = 20
_RECENT_MATCHES = 30
_PACKAGED_DOCS = Path(__file__).parents[1] / "docs"


def json_answer(value: object, status: int = 200) -> HttpResponse:
    """For the viewer's scripts. What it holds depends on who asks, so no cache may keep it."""
    body, headers = msgspec.json.encode(value), {"Cache-Control": "no-store"}
    return HttpResponse(body, "application/json", status, headers=headers)


def _watchable(request: HttpRequest, match_id: int, number: int) -> Match:
    match = lookups.unsealed_match(request.user, match_id)
    if not 1 <= number <= match.games:
        raise Http404("The match has no such game.")
    return match


def replay(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    match = _watchable(request, match_id, number)
    kept = Replay.objects.filter(pk=match.pk).exists()
    context = {
        "match": match,
        "number": number,
        "kept": kept,
        "no_rules": why_no_rules(match.game, match.rules),
    }
    return render(request, "replays/replay.html", context, status=200 if kept else 404)


def why_no_rules(game: str, rules: int) -> str:
    """Empty if that version of the game's rules is installed."""
    try:
        installed_games.get(game, rules)
    except Refused as refusal:
        return str(refusal)
    return ""


def frames(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    match = _watchable(request, match_id, number)
    try:
        record = stored.record(match, number - 1)
        if not (private := _private(request, match, number)):
            return json_answer(msgspec.Raw(animation_json(record)))
        animation = animation_of(record)
        animation.insights = insights_of(record, animation, private)
    except (Refused, RecordError, SetupError) as error:
        return json_answer({"detail": str(error)}, status=404)
    return json_answer(animation)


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


def chances(request: HttpRequest) -> HttpResponse:
    """The manual's own section, so that its figures stand in one place."""
    docs = _PACKAGED_DOCS if _PACKAGED_DOCS.is_dir() else CHECKOUT / "docs"
    page = (docs / "house-bots.md").read_text(encoding="utf-8")
    section = page.partition("\n## Chances of winning\n")[2].partition("\n## ")[0]
    # The site does not serve the pages that it links to.
    text = re.sub(r"\[([^]]+)]\((?!https?:)[^)]+\)", r"\1", section)
    return render(request, "replays/chances.html", {"text": text})


@shared_polls
def screen(request: HttpRequest, slug: str) -> HttpResponse:
    competition = lookups.visible_competition(request.user, slug)
    standings = standings_for_paging(competition, access.Audience(competition))
    context = {
        "competition": competition,
        "standings": standings,
        "rows": standings.rows[:_ROWS],
        "more": max(0, len(standings.rows) - _ROWS),
        "announcement": competition.announcements.first(),
    }
    return render(request, "replays/screen.html", context)


def next_game(request: HttpRequest, slug: str) -> HttpResponse:
    """A recent game as a piece of a page, or 204 if there is none to show."""
    if not (matches := _recent_matches(lookups.visible_competition(request.user, slug))):
        return HttpResponse(status=204)
    match = random.choice(matches)
    context = {"match": match, "number": random.randint(1, match.games)}
    return render(request, "replays/screen_game.html", context)


def _recent_matches(competition: Competition) -> list[Match]:
    """Of the finals once any can be watched, and until then of the ladder."""
    room = access.Audience(competition)
    watchable = access.visible_matches(room).filter(replay__isnull=False, sealed=False)
    # Asking first spares a search through all the matches of a hidden ladder.
    ladder = [competition.ladder_id] if access.can_see_ladder(room, competition) else []
    for pool in [competition.finals_id, *ladder]:
        if recent := list(watchable.filter(pool=pool).order_by("-pk")[:_RECENT_MATCHES]):
            return recent
    return []
