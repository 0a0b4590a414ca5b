"""Checking a competition's settings, whichever way they came in."""

from collections.abc import Collection
from typing import Any

from django.conf import settings

import games
from arena import installed_games
from arena.competitions.models import Competition
from arena.competitions.texts import is_storable
from arena.errors import InvalidField, Refused
from arena.fields import check_fields
from arena.matches.queue import stored_limits
from bots import house
from bots.match import LONGEST_TIME_MS, limits_for
from bots.packages import PackageError, clean_names

# Lowest and highest values.
LIMIT_RANGES = {
    "time_ms": (10, LONGEST_TIME_MS),
    "move_ms": (1, 60_000),
    "load_ms": (100, 60_000),
    "memory_mb": (16, 4096),
    "log_kb": (1, 1024),
}
# These follow `competitions/` in the addresses of other pages.
_RESERVED_SLUGS = ("new", "create", "join")


def validate(competition: Competition, names: Collection[str], given: Collection[str]) -> None:
    """Raises InvalidField for the first thing that is wrong. Fills in the default limits.

    Only what was `given` is held against the game, whose rules may have changed since the rest was.
    """
    for name in ("slug", "name", "description", "filler"):
        if not is_storable(str(getattr(competition, name))):
            raise InvalidField(name, f"The {name} may not contain control characters.")
    competition.name = " ".join(competition.name.split())
    competition.slug = competition.slug.lower()
    competition.options = competition.options or {}
    game = _game_of(competition)
    if "limits" in given:
        competition.limits = clean_limits(game, competition.limits or {})
    if "packages" in given:
        competition.packages = _clean_packages(competition)
    if {"players", "options", "filler"} & set(given):
        _check_game(game, competition)
    check_fields(competition, names)
    _check_slug(competition)
    opens_at, deadline = competition.opens_at, competition.deadline
    if opens_at and deadline and deadline <= opens_at:
        raise InvalidField("deadline", "The deadline must come after the opening time.")


def game_to_set_up(competition: Competition) -> games.Game:
    """The game under the rules that the competition's settings must suit."""
    if not competition.pk:
        return installed_games.get(competition.game)
    awaited = None if competition.is_frozen else competition.new_rules
    return installed_games.nearest(competition.game, awaited or competition.rules)


def _game_of(competition: Competition) -> games.Game:
    try:
        return game_to_set_up(competition)
    except Refused as error:
        raise InvalidField("game", str(error)) from None


def clean_limits(game: games.Game, limits: Any) -> dict[str, int | None]:
    if not isinstance(limits, dict) or not limits.keys() <= LIMIT_RANGES.keys():
        raise InvalidField("limits", f"The limits that can be set are {', '.join(LIMIT_RANGES)}.")
    chosen = {}
    for name, value in limits.items():
        lowest, highest = LIMIT_RANGES[name]
        if name == "move_ms" and (value is None or (type(value) is int and value == 0)):
            value = 0
        elif type(value) not in (int, float) or not lowest <= value <= highest:
            raise InvalidField("limits", f"{name} must be a number from {lowest:,} to {highest:,}.")
        chosen[name] = round(value)
    clean = limits_for(game, chosen)
    if chosen.get("move_ms", 0) > clean.time_ms:
        raise InvalidField(
            "limits", "move_ms cannot be more than time_ms, which is for all the moves of a game."
        )
    # Left out, it would mean the game's own clock when these limits are sent again.
    no_clock = {"move_ms": None} if game.limits.get("move_ms") else {}
    return {**no_clock, **stored_limits(clean)}


def _clean_packages(competition: Competition) -> list[str]:
    try:
        names = clean_names(competition.packages or ())
    except PackageError as error:
        raise InvalidField("packages", str(error)) from None
    # One that the operator has withdrawn may stay until the organisers take it away.
    held = Competition.objects.filter(pk=competition.pk).values_list("packages", flat=True).first()
    offer = settings.ARENA_BOT_PACKAGES
    for name in names:
        if name not in (*offer, *(held or ())):
            raise InvalidField(
                "packages",
                f"This site does not offer {name}. Besides numpy, it offers "
                f"{', '.join(offer) or 'nothing'}. Its operator can add more.",
            )
    return list(names)


def _check_game(game: games.Game, competition: Competition) -> None:
    field = "players"
    try:
        game.setup(competition.players)
        field = "options"
        checked = game.setup(competition.players, competition.options)
        # Only the chosen ones are kept: the others' defaults may depend on the table size.
        chosen = {name for name, value in competition.options.items() if value is not None}
        competition.options = {name: value for name, value in checked.items() if name in chosen}
        field = "filler"
        if competition.filler:
            house.filename(game, competition.filler)
    except games.SetupError as error:
        raise InvalidField(field, str(error)) from None


def _check_slug(competition: Competition) -> None:
    if competition.pk:
        return
    if competition.slug in _RESERVED_SLUGS or competition.slug in installed_games.by_name():
        raise InvalidField("slug", f"The slug {competition.slug} is reserved.")
    if Competition.objects.filter(slug=competition.slug).exists():
        raise InvalidField("slug", f"Another competition has the slug {competition.slug}.")
