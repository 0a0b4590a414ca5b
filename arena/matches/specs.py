"""Turns a match's row into what the referee plays."""

from collections.abc import Iterable

import msgspec

import games
from arena import installed_games
from arena.matches.models import Match, Seat
from arena.submissions.versions import submission_of
from bots import house
from bots.match import Limits, MatchSpec, Player, unique_labels
from bots.submission import Submission, read_upload

# Matches that were already drawn must still end, so such a bot loses them.
_ERASED = b"raise RuntimeError('This bot was deleted with the account of its owner.')"


def spec_of(match: Match) -> MatchSpec:
    game = installed_games.get(match.game, match.rules)
    seats = Seat.objects.filter(match=match).select_related("version__source")
    return MatchSpec(
        game=match.game,
        options=match.options,
        # Records are stored without names, and a worker may not read who is who.
        players=[Player(f"player {seat.position}", _submission(game, seat)) for seat in seats],
        games=match.games,
        seed=bytes(match.seed),
        limits=msgspec.convert(match.limits, Limits),
        match=match.pk,
        rules=match.rules,
        # A comparison's two matches must have the same games.
        stops_on_repeats=match.kind != Match.Kind.COMPARISON,
        packages=tuple(match.packages.split()),
    )


def labels(seats: Iterable[Seat]) -> list[str]:
    return unique_labels(seat.label for seat in seats)


def _submission(game: games.Game, seat: Seat) -> Submission | None:
    if seat.version is None:
        return house.submission(game, seat.house) if seat.house else None
    if seat.version.source_id is None:
        return read_upload("bot.py", _ERASED)
    return submission_of(seat.version)
