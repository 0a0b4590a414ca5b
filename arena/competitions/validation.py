"""Checking a competition's settings, whichever way they came in."""

from collections.abc import Collection
from typing import Any

import msgspec

import games
from arena import installed_games
from arena.competitions.models import Competition
from arena.competitions.texts import is_storable
from arena.errors import InvalidField, Refused
from arena.fields import check_fields
from bots import house
from bots.match import Limits

# Lowest and highest values.
LIMIT_RANGES = {
    "time_ms": (10, 60_000),
    "load_ms": (100, 60_000),
    "memory_mb": (16, 4096),
    "log_kb": (1, 1024),
}
# These follow `competitions/` in the addresses of other pages.
_RESERVED_SLUGS = ("new", "create", "join")


def validate(competition: Competition, names: Collection[str]) -> None:
    """Raises InvalidField for the first thing that is wrong. Fills in the default limits."""
    for name in ("slug", "name", "description", "filler"):
        if not is_storable(str(getattr(competition, name))):
            raise InvalidField(name, f"The {name} may not contain control characters.")
    competition.name = " ".join(competition.name.split())
    competition.slug = competition.slug.lower()
    competition.options = competition.options or {}
    competition.limits = _clean_limits(competition.limits or {})
    _check_game(competition)
    check_fields(competition, names)
    _check_slug(competition)
    opens_at, deadline = competition.opens_at, competition.deadline
    if opens_at and deadline and deadline <= opens_at:
        raise InvalidField("deadline", "The deadline must come after the opening time.")


def _clean_limits(limits: Any) -> dict[str, int]:
    if not isinstance(limits, dict) or not limits.keys() <= LIMIT_RANGES.keys():
        raise InvalidField("limits", f"The limits that can be set are {', '.join(LIMIT_RANGES)}.")
    chosen = msgspec.structs.asdict(Limits()) | limits
    for name, (lowest, highest) in LIMIT_RANGES.items():
        if type(chosen[name]) not in (int, float) or not lowest <= chosen[name] <= highest:
            raise InvalidField("limits", f"{name} must be a number from {lowest:,} to {highest:,}.")
    return {name: round(value) for name, value in chosen.items() if value is not None}


def _check_game(competition: Competition) -> None:
    field = "game"
    try:
        game = installed_games.get(competition.game)
        field = "players"
        game.setup(competition.players)
        field = "options"
        checked = game.setup(competition.players, competition.options)
        # Only the chosen ones are kept: the others' defaults may depend on the table size.
        chosen = {name for name, value in competition.options.items() if value is not None}
        competition.options = {name: value for name, value in checked.items() if name in chosen}
        field = "filler"
        if competition.filler:
            house.filename(game, competition.filler)
    except (Refused, games.SetupError) as error:
        raise InvalidField(field, str(error)) from None


def _check_slug(competition: Competition) -> None:
    if competition.pk:
        return
    if competition.slug in _RESERVED_SLUGS or competition.slug in installed_games.by_name():
        raise InvalidField("slug", f"The slug {competition.slug} is reserved.")
    if Competition.objects.filter(slug=competition.slug).exists():
        raise InvalidField("slug", f"Another competition has the slug {competition.slug}.")
