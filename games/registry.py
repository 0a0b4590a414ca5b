"""Finds games: the built-in ones, and those that installed packages declare."""

import logging
import pkgutil
import re
from functools import cache

from games.errors import SetupError, quote
from games.game import Game
from games.wire import view_decoder

__all__ = ["ENTRY_POINT_GROUP", "SLUG", "available", "built_in", "get", "plug_ins"]

ENTRY_POINT_GROUP = "botarena.games"

_BUILT_IN = {
    "no-thanks": "games.no_thanks:GAME",
    "menorah": "games.menorah:GAME",
    "four-in-a-row": "games.four_in_a_row:GAME",
    "reversi": "games.reversi:GAME",
    "goofspiel": "games.goofspiel:GAME",
}
# The other names were once free, so a site may have a plug-in, and its records, under one of them.
_RESERVED = ("no-thanks", "menorah")
SLUG = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")


def get(name: str, rules: int | None = None) -> Game:
    """The game of that name, by default in its latest rules, or a `SetupError` that says why."""
    plug_in = None if name in _RESERVED else _plug_ins().get(name)
    target = plug_in or _BUILT_IN.get(name)
    if target is None:
        names = ", ".join(available())
        raise SetupError(f"There is no game {quote(name)}. The games are: {names}.")
    game = _load(name, target)
    return game if rules is None else game.under_rules(rules)


def available() -> dict[str, Game]:
    """Every game by name. A broken plug-in is left out, so that it cannot stop a site."""
    return dict(_working())


def built_in() -> list[str]:
    """The names of the games that come with Bot Arena."""
    return list(_BUILT_IN)


def plug_ins() -> list[str]:
    """The names of the games that installed packages bring, whether or not they work."""
    return [name for name in _plug_ins() if name not in _RESERVED]


@cache
def _working() -> dict[str, Game]:
    found = {}
    for name in _BUILT_IN | _plug_ins():
        try:
            found[name] = get(name)
        except SetupError as error:
            logging.getLogger(__name__).warning("%s", error)
    return found


@cache
def _plug_ins() -> dict[str, str]:
    # Imported late: it is slow, and playing a built-in game does not need it.
    from importlib.metadata import entry_points

    return dict(
        sorted((point.name, point.value) for point in entry_points(group=ENTRY_POINT_GROUP))
    )


@cache
def _load(name: str, target: str) -> Game:
    failure = f"The game {name} ({target}) cannot be loaded"
    try:
        game = pkgutil.resolve_name(target)
    except (Exception, SystemExit) as error:
        raise SetupError(f"{failure}: {type(error).__name__}: {error}") from error
    if not isinstance(game, Game) or game.name != name:
        raise SetupError(f"{failure}: it must be a games.Game named as its entry point is.")
    if not SLUG.fullmatch(name):
        raise SetupError(f"{failure}: a name has only lower-case letters, digits and hyphens.")
    try:
        view_decoder(game)
    except Exception as error:
        raise SetupError(f"{failure}: its view cannot be sent to a bot: {error}") from error
    return game
