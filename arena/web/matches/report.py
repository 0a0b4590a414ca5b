"""What one person may be told about a match, for its page and for the editor."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.http import HttpRequest

from arena.competitions import access
from arena.matches import stored
from arena.matches.models import Match, Replay, Seat
from bots.explanations import explain
from bots.match import Failure, LogEntry

_MOST_SHOWN_CHARACTERS = 20_000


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
    text: str
    failure: Failure | None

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
            Output(seat, log_text(match, seat.position), stored.failure(match, seat.position))
            for seat in seats
            if has_replay and seat.position in readable
        ],
    }


def _rank(seat: Seat, seats: list[Seat]) -> int | None:
    if (mine := seat.mean_rank) is None:
        return None
    return 1 + sum(other.mean_rank is not None and other.mean_rank < mine for other in seats)


def log_text(match: Match, position: int) -> str:
    """A player's log, with a heading for each game."""
    parts = []
    for game, entries in groupby(stored.log(match, position), key=lambda entry: entry.game):
        parts.append("── loading ──\n" if game is None else f"── game {game + 1} ──\n")
        parts += map(_line, entries)
    return "".join(parts)


def _line(entry: LogEntry) -> str:
    return entry.text if entry.text.endswith("\n") else entry.text + "\n"
