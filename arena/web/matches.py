"""The list of matches, and a match's own page and downloads."""

import io
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, Q, QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from arena import installed_games, lookups
from arena.competitions import access
from arena.competitions.models import Competition, EarlierLadder
from arena.errors import Refused
from arena.exports.records import download
from arena.filters import FAULT_CHOICES, MatchFilter, RecordFilter
from arena.matches import stored
from arena.matches.models import PLAYED_KINDS, Match, Replay, Seat
from arena.web.paging import page_by_id, page_by_number
from arena.web.parameters import filtered
from bots.explanations import explain
from bots.logs import overflow, without_repeats
from bots.match import Failure, LogEntry
from games.records import to_lines

_COMPETITIONS_OFFERED = 50
_RECENT = 50

_MOST_SHOWN_CHARACTERS = 20_000

_GAMES_PER_PAGE = 24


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
    watchable = watchable.filter(installed_games.playable_under_its_rules())
    return watchable.filter(pk__in=recent).order_by("-pk").first()


def match_list(request: HttpRequest) -> HttpResponse:
    filters = filtered(request, MatchFilter, access.visible_matches(request.user))
    query = filters.form.cleaned_data
    bot = None if query["bot"] is None else lookups.visible_bot(request.user, query["bot"])
    competition = query["competition"] or query["game"]
    competitions = access.visible_competitions(request.user)
    offered = list(competitions.open_ladders_first("-pk")[:_COMPETITIONS_OFFERED])
    context = {
        "page": page_by_id(request, with_seats(filters.qs)),
        "bot": bot,
        "competition": competition,
        "competitions": offered if competition in (None, *offered) else [competition, *offered],
        "earlier_ladder": query["ladder"],
        "show": query["show"],
        "number": query["version"],
        "kind": query["kind"],
        "kinds": [kind.value for kind in PLAYED_KINDS],
        "fault": query["fault"],
        "fault_choices": FAULT_CHOICES,
    }
    return render(request, "matches/list.html", context)


@dataclass(frozen=True)
class Standing:
    seat: Seat
    rank: int | None
    has_page: bool
    cpu_ms: float | None
    """Per game."""


@dataclass(frozen=True)
class Output:
    """What a player printed, and its first fault."""

    seat: Seat
    has_page: bool
    log: list[LogEntry]
    failure: Failure | None

    @cached_property
    def text(self) -> str:
        return _log_text(self.log)

    @property
    def overflow(self) -> str:
        return overflow(self.log)

    @property
    def shown(self) -> str:
        return self.text[:_MOST_SHOWN_CHARACTERS]

    @property
    def is_cut(self) -> bool:
        return len(self.text) > _MOST_SHOWN_CHARACTERS

    @property
    def explanation(self) -> str:
        return explain(self.failure) if self.failure else ""


def report(request: HttpRequest, match: Match) -> dict[str, Any]:
    """The context that `standings.html`, `faults.html` and `logs.html` in `matches/` need."""
    seats = list(
        match.seats.select_related("version__bot__owner").order_by("mean_rank", "position")
    )
    bots = access.visible_bots(request.user).filter(pk__in=[seat.bot_id for seat in seats])
    with_page = set(bots.values_list("pk", flat=True))
    readable = access.readable_positions(request.user, match)
    has_replay = not match.sealed and Replay.objects.filter(pk=match.pk).exists()
    return {
        "match": match,
        "standings": [
            Standing(
                seat,
                _rank(seat, seats),
                seat.bot_id in with_page,
                None if seat.cpu_seconds is None else 1000 * seat.cpu_seconds / match.games,
            )
            for seat in seats
        ],
        "has_replay": has_replay,
        "outputs": [
            Output(
                seat,
                seat.bot_id in with_page,
                stored.log(match, seat.position),
                stored.failure(match, seat.position),
            )
            for seat in seats
            if has_replay and seat.position in readable
        ],
    }


def _rank(seat: Seat, seats: list[Seat]) -> int | None:
    if (mine := seat.mean_rank) is None:
        return None
    return 1 + sum(other.mean_rank is not None and other.mean_rank < mine for other in seats)


def _log_text(log: list[LogEntry]) -> str:
    """With a heading for each game."""
    parts = []
    for game, entries in groupby(without_repeats(log), key=lambda entry: entry.game):
        parts.append("── loading ──\n" if game is None else f"── game {game + 1} ──\n")
        parts += map(_line, entries)
    return "".join(parts)


def _line(entry: LogEntry) -> str:
    return entry.text if entry.text.endswith("\n") else entry.text + "\n"


def match(request: HttpRequest, match_id: int) -> HttpResponse:
    match = lookups.visible_match(request.user, match_id)
    if request.headers.get("HX-Request") and not match.is_open:
        # The page was waiting for the result, and now has much more to show.
        return HttpResponse(headers={"HX-Refresh": "true"})
    context = report(request, match)
    context["competition"] = _competition_of(request, match)
    context["was_dropped"] = (
        match.pool_id and EarlierLadder.objects.filter(finals=match.pool_id).exists()
    )
    game = installed_games.find(match.game)
    context["has_earlier_rules"] = game and game.rules != match.rules
    if match.status == Match.Status.FINISHED and not match.sealed:
        positions = [standing.seat.position for standing in context["standings"]]
        context |= _games(request, match, positions)
    return render(request, "matches/match.html", context)


def _competition_of(request: HttpRequest, match: Match) -> Competition | None:
    if match.pool_id is None:
        return None
    competitions = access.visible_competitions(request.user)
    pool = match.pool_id
    return competitions.filter(
        Q(ladder=pool)
        | Q(finals=pool)
        | Q(earlier_ladders__pool=pool)
        | Q(earlier_ladders__finals=pool)
    ).first()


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
    match = lookups.unsealed_match(request.user, match_id)
    return _download(to_lines(stored.records(match)), f"match-{match.pk}.jsonl")


def all_records(request: HttpRequest) -> StreamingHttpResponse:
    selection = filtered(request, RecordFilter, access.visible_matches(request.user)).selection()
    if not any(part.exists() for part in selection.parts):
        raise Refused(
            "There are no games to download. They may be unplayed, still secret or expired."
        )
    return download(selection)


def log(request: HttpRequest, match_id: int, position: int) -> FileResponse:
    match = lookups.visible_match(request.user, match_id)
    if position not in access.readable_positions(request.user, match):
        raise PermissionDenied("A bot's log is for its owner.")
    text = _log_text(stored.log(match, position))
    return _download(text.encode(), f"match-{match.pk}-{position}.log")


def _download(data: bytes, name: str) -> FileResponse:
    return FileResponse(
        io.BytesIO(data),
        as_attachment=True,
        filename=name,
        content_type="text/plain; charset=utf-8",
    )
