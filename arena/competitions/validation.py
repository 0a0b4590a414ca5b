"""Checking a competition's settings, whichever way they came in."""

import math
from typing import Any

import msgspec
from django.core.exceptions import ValidationError

import games
from arena import installed_games
from arena.competitions.models import Competition
from arena.competitions.texts import is_storable
from arena.errors import Refused
from bots import house
from bots.match import Limits

# Lowest and highest values.
RANGES = {
    "team_size": (1, 20),
    "max_entries": (1, 1000),
    "uploads_per_day": (1, 10_000),
    "games_per_match": (1, 2000),
    "budget": (1, 1000),
    "swiss_rounds": (1, 50),
    "prize_places": (1, 500),
    "k_factor": (1, 400),
}
LIMIT_RANGES = {
    "time_ms": (10, 60_000),
    "load_ms": (100, 60_000),
    "memory_mb": (16, 4096),
    "log_kb": (1, 1024),
}
# These follow `competitions/` in the addresses of other pages.
_RESERVED_SLUGS = ("new", "create", "join")


class InvalidField(Refused):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def validate(competition: Competition) -> None:
    """Raises InvalidField for the first thing that is wrong. Fills in the default limits."""
    for name in ("slug", "name", "description", "filler"):
        if not is_storable(str(getattr(competition, name))):
            raise InvalidField(name, f"The {name} may not contain control characters.")
    for name, (lowest, highest) in RANGES.items():
        if (value := getattr(competition, name)) is not None:
            _require_range(name, name, value, lowest, highest)
    competition.name = " ".join(competition.name.split())
    competition.slug = competition.slug.lower()
    competition.options = competition.options or {}
    competition.limits = _clean_limits(competition.limits or {})
    _check_game(competition)
    try:
        competition.clean_fields(exclude=["ladder", "finals", "join_code"])
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        raise InvalidField(field, f"{field}: {messages[0]}") from None
    _check_slug(competition)
    opens_at, deadline = competition.opens_at, competition.deadline
    if opens_at and deadline and deadline <= opens_at:
        raise InvalidField("deadline", "The deadline must come after the opening time.")


def _require_range(field: str, name: str, value: Any, lowest: int, highest: int) -> None:
    is_number = type(value) is int or (type(value) is float and math.isfinite(value))
    if not is_number or not lowest <= value <= highest:
        raise InvalidField(field, f"{name} must be a number from {lowest:,} to {highest:,}.")


def _clean_limits(limits: Any) -> dict[str, int]:
    if not isinstance(limits, dict) or not limits.keys() <= LIMIT_RANGES.keys():
        raise InvalidField("limits", f"The limits that can be set are {', '.join(LIMIT_RANGES)}.")
    chosen = msgspec.structs.asdict(Limits()) | limits
    for name, (lowest, highest) in LIMIT_RANGES.items():
        _require_range("limits", name, chosen[name], lowest, highest)
    return {name: round(value) for name, value in chosen.items()}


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
