"""Which games the site can play, and what it does about one that is missing or broken.

A game's package may go, or stop working, while its bots, matches and competitions stay. The rest
of the site asks here and not the registry, by the function that names the answer that it wants.
"""

import logging
from functools import cache

from django.db.models import Q
from django.http import Http404

import games
from arena.errors import Refused
from bots import house
from bots.submission import SubmissionError
from games import registry


def by_name() -> dict[str, games.Game]:
    """For lists, which leave it out."""
    return {name: game for name, game in games.available().items() if not _house_trouble(game)}


def plug_ins() -> set[str]:
    """The names of those that did not come with Bot Arena."""
    return by_name().keys() & registry.plug_ins()


def find(name: str, rules: int | None = None) -> games.Game | None:
    """For what can do without it."""
    game = by_name().get(name)
    try:
        return game if game is None or rules is None else game.under_rules(rules)
    except games.RulesNotInstalled:
        return None


def get(name: str, rules: int | None = None) -> games.Game:
    """For what needs its rules, by default the latest: the request is refused, with the cause."""
    try:
        game = games.get(name)
        if trouble := _house_trouble(game):
            raise Refused(trouble)
        return game if rules is None else game.under_rules(rules)
    except games.SetupError as error:
        raise Refused(str(error)) from None


def nearest(name: str, rules: int) -> games.Game:
    """For reading stored results, which must stay readable when their own rules are gone."""
    return find(name, rules) or get(name)


def get_or_404(name: str | None) -> games.Game:
    """For a page that is about it. Without a name, the first game."""
    if not (game := find(name or next(iter(by_name())))):
        raise Http404("There is no such game.")
    return game


def playable() -> Q:
    """For the scheduler and workers: its rows wait until it is back, and hold up no others."""
    return Q(game__in=list(by_name()))


def playable_under_its_rules() -> Q:
    """For workers, which may be on older or newer code than the rest of the site."""
    either = Q(pk__in=[])
    for name, game in by_name().items():
        either |= Q(game=name, rules__in=rules_of(game))
    return either


def rules_of(game: games.Game) -> list[int]:
    """The versions of its rules that are installed."""
    return [game.rules, *(rules for earlier in game.earlier_rules for rules in rules_of(earlier))]


@cache
def _house_trouble(game: games.Game) -> str | None:
    """No competition can be made, and no upload checked, without a plug-in's house bots."""
    try:
        for name in house.names(game) if game.house_folder else ():
            house.submission(game, name)
    except SubmissionError as error:
        trouble = f"The game {game.name} cannot be played, because of a house bot: {error}"
        logging.getLogger(__name__).warning("%s", trouble)
        return trouble
    return None
