"""The games that a version has most to learn from."""

from dataclasses import dataclass
from itertools import count

import numpy as np
from django.db.models import OuterRef, QuerySet, Subquery

from arena import installed_games
from arena.matches.models import Match, Pool, Seat
from arena.matches.stored import FAULT_KINDS, decode_outcomes, failure
from arena.submissions.models import Version
from bots.match import Failure

_RECENT_MATCHES = 8
_SEATS_SEARCHED = 50
_SEATS_AT_ONCE = 300


@dataclass(frozen=True)
class BadGame:
    match: int
    number: int
    """From 1."""
    score: float
    behind: float
    """Points between it and the winner."""
    fault: str | None


def worst_games(pool: Pool, version: Version, most: int = 5) -> list[BadGame]:
    seats = Seat.objects.filter(pk__in=_latest_seats(pool, version))
    return worst_among(seats, version.bot.game, most)


def worst_among(seats: QuerySet[Seat], game_name: str, most: int) -> list[BadGame]:
    """Faults, then the heaviest defeats, in the recent matches that can still be watched."""
    if (game := installed_games.find(game_name)) is None:
        return []
    seats = seats.filter(match__sealed=False, match__replay__isnull=False)
    seats = seats.order_by("-match_id", "position")
    recent = seats.values_list("match", "position", "match__result__outcomes")
    found, listed = [], set()
    for match, position, blob in recent[:_RECENT_MATCHES]:
        outcomes = decode_outcomes(blob)
        best = outcomes.scores.min(axis=1) if game.lower_is_better else outcomes.scores.max(axis=1)
        scores, faults = outcomes.scores[:, position], outcomes.faults[:, position]
        behind = np.abs(scores - best)
        for index in np.lexsort((-behind, faults == 0))[:most].tolist():
            fault = FAULT_KINDS[faults[index] - 1] if faults[index] else None
            played = outcomes.fingerprints[index].moves if outcomes.fingerprints else (match, index)
            if (fault or behind[index]) and played not in listed:
                listed.add(played)
                score, gap = float(scores[index]), float(behind[index])
                found.append(BadGame(match, index + 1, score, gap, fault))
    return sorted(found, key=lambda bad: (bad.fault is None, -bad.behind))[:most]


def latest_failure(pool: Pool, version: Version) -> Failure | None:
    """Its first fault in the last match that has one on record. As private as its log."""
    seats = Seat.objects.filter(pk__in=_latest_seats(pool, version))
    seat = seats.exclude(faults={}).select_related("match").order_by("-match_id").first()
    return failure(seat.match, seat.position) if seat and not seat.match.sealed else None


def _latest_seats(pool: Pool, version: Version) -> list[int]:
    """The pool is compared here: as a condition, it makes PostgreSQL look up every seat's match."""
    its_pool = Subquery(Match.objects.filter(pk=OuterRef("match")).values("pool"))
    seats = Seat.objects.filter(bot_id=version.bot_id, version=version).order_by("-match_id")
    rows = seats.values_list("pk", its_pool)
    found: list[int] = []
    for start in count(0, _SEATS_AT_ONCE):
        batch = list(rows[start : start + _SEATS_AT_ONCE])
        found += [seat for seat, pool_id in batch if pool_id == pool.pk]
        if len(found) >= _SEATS_SEARCHED or len(batch) < _SEATS_AT_ONCE:
            break
    return found[:_SEATS_SEARCHED]
