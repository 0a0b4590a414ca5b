"""Each game's open ladder, which anyone may enter and which never ends."""

from django.conf import settings
from django.db import IntegrityError, transaction

import games
from arena import installed_games
from arena.competitions.configuring import new_competition
from arena.competitions.deadlines import NO_OPEN_LADDER
from arena.competitions.house_bots import add_house_bots
from arena.competitions.models import Competition
from arena.environment import BadSetting
from arena.errors import Refused


def open_ladder(game: str) -> Competition:
    installed = installed_games.get(game)
    ladders = Competition.objects.open_ladders().filter(game=installed.name)
    if not ladders.exists():
        if installed.name not in settings.ARENA_OPEN_LADDERS:
            raise Refused(NO_OPEN_LADDER.format(installed.name))
        try:
            _create(installed)
        except IntegrityError:
            # Harmless if another process has just made it.
            if not ladders.exists():
                raise
    return ladders.get()


def ensure_open_ladders() -> None:
    """Gives each chosen game its ladder, with the house bots that are installed now."""
    _refuse_unknown_names()
    for name in _chosen_games():
        ladder = open_ladder(name)
        with transaction.atomic():
            ladder.lock()
            # Under other rules, the scheduler replaces them as the ladder starts afresh.
            if ladder.rules == installed_games.get(name).rules:
                add_house_bots(ladder)


def _chosen_games() -> list[str]:
    return [name for name in installed_games.by_name() if name in settings.ARENA_OPEN_LADDERS]


def _refuse_unknown_names() -> None:
    installed = installed_games.by_name()
    # A plug-in that has broken or gone since it was played here must not stop the site.
    known = installed.keys() | set(Competition.objects.values_list("game", flat=True))
    if unknown := sorted(settings.ARENA_OPEN_LADDERS.names - known):
        raise BadSetting(
            f"ARENA_OPEN_LADDERS: there is no game {unknown[0]!r}. "
            f"The games are: {', '.join(installed)}."
        )


@transaction.atomic
def _create(game: games.Game) -> None:
    # A competition may have taken the slug before the game was installed.
    slug = game.name
    while Competition.objects.events().filter(slug=slug).exists():
        slug += "-ladder"
    ladder = Competition(
        slug=slug,
        name=game.title,
        is_open_ladder=True,
        game=game.name,
        players=game.ladder_players,
        options=dict(game.ladder_options),
        max_entries=100,
    )
    new_competition(ladder)


def open_ladders() -> list[Competition]:
    """One for each game that the operator has chosen, in the games' order."""
    ladders = Competition.objects.open_ladders().select_related("ladder")
    by_game = {each.game: each for each in ladders}
    return [by_game[name] for name in _chosen_games() if name in by_game]
