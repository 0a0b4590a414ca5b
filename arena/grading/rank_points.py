"""Points for the final rank."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from django.db import transaction

from arena import installed_games
from arena.accounts.models import User
from arena.competitions.models import Competition
from arena.errors import InvalidField
from arena.fields import check_fields
from arena.finals import state
from arena.finals.rankings import finals_rows
from arena.grading.assessments import lock_for_grading
from arena.grading.models import MOST_POINTS, Marking

MOST_BANDS = 30


class Placed(NamedTuple):
    place: int | None
    points: float | None
    """None while the place waits for a rejudge."""
    note: str = ""
    """For organisers, if no game that counts is behind it."""


def placed_entries(competition: Competition, marking: Marking) -> dict[int, Placed] | None:
    """By entry id, from the final standings in force. None while there are none.

    A person or team takes up one place, however many bots they have. Those who tie share the
    better place.
    """
    if competition.status != Competition.Status.FINISHED:
        return None
    rows = finals_rows(competition, competition.final_standings.latest("revision").rows)
    best: dict[str, int] = {}
    for row in rows:
        best.setdefault(row.entry.entrant, row.rank)
    ranks, placed = sorted(best.values()), {}
    voided = set() if all(row.games for row in rows) else state.at_void_tables(competition)
    for row in rows:
        is_behind_own = best[row.entry.entrant] < row.rank
        place = 1 + bisect_left(ranks, row.rank) - is_behind_own
        own = Placed(place, marking.points_for(place, len(ranks)))
        if not row.games:
            own = _without_games(competition, own, row.entry.seeding in voided, bool(row.missed))
        placed[row.entry.pk] = own
    return placed


def _without_games(competition: Competition, own: Placed, is_void: bool, missed: bool) -> Placed:
    if is_void and state.format_of(competition).is_bracket and not missed:
        return own._replace(note="Its place was earned at void tables, whose order stands")
    # A rejudge needs the rules of the finals. Without them the wait would never end.
    if is_void and installed_games.find(competition.game, competition.rules):
        return Placed(None, None, "No place yet: every match that it played in the finals is void")
    if is_void or missed:
        return Placed(None, 0, "No place: none of its matches in the finals counts")
    return own._replace(note="Its place rests on no game that counts")


@transaction.atomic
def set_rank_points(
    competition: Competition,
    actor: User,
    bands: Sequence[Mapping[str, Any]] = (),
    first_place: float | None = None,
    last_place: float | None = None,
) -> Marking:
    """By bands of places, or on a scale from the first to the last. With neither, it gives none."""
    lock_for_grading(competition)
    marking = Marking.of(competition)
    before = in_words(marking)
    marking.bands = _checked_bands(bands)
    marking.first_place, marking.last_place = first_place, last_place
    check_fields(marking, ["first_place", "last_place"])
    if (first_place is None) != (last_place is None):
        missing = "first_place" if first_place is None else "last_place"
        raise InvalidField(missing, "A scale needs points for the first place and for the last.")
    if (first_place or 0) < (last_place or 0):
        raise InvalidField("last_place", "The last place cannot get more than the first.")
    if bands and first_place is not None:
        raise InvalidField("bands", "Give bands or a scale, not both.")
    marking.save()
    if (after := in_words(marking)) != before:
        competition.audit(actor, "rank-points", f"{before} → {after}")
    return marking


def _checked_bands(bands: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    pairs = sorted((band["to_place"], band["points"]) for band in bands)
    if len(pairs) > MOST_BANDS:
        raise InvalidField("bands", f"There can be {MOST_BANDS} bands at most.")
    if not all(place >= 1 and 0 <= points <= MOST_POINTS for place, points in pairs):
        raise InvalidField("bands", f"A band has a place from 1, and 0 to {MOST_POINTS:,} points.")
    for (place, points), (next_place, next_points) in pairwise(pairs):
        if place == next_place:
            raise InvalidField("bands", f"Two bands end at place {place}.")
        if points < next_points:
            raise InvalidField("bands", f"Place {next_place} would get more than place {place}.")
    return [{"to_place": place, "points": points} for place, points in pairs]


def in_words(marking: Marking) -> str:
    if marking.first_place is not None:
        return f"From {marking.first_place:g} for first place to {marking.last_place:g} for last"
    described, start = [], 1
    for band in marking.bands:
        end = band["to_place"]
        places = f"place {end}" if start == end else f"places {start} to {end}"
        described.append(f"{band['points']:g} for {places}")
        start = end + 1
    return ", ".join(described) or "No points"
