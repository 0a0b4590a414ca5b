"""Each game's open ladder, which anyone may enter and which never ends."""

from django.db import IntegrityError, transaction

import games
from arena.competitions.configuring import add_house_bots, new_competition
from arena.competitions.models import Competition
from arena.errors import Refused


def open_ladder(game: str) -> Competition:
    try:
        installed = games.get(game)
    except games.SetupError as error:
        raise Refused(str(error)) from None
    ladders = Competition.objects.filter(is_open_ladder=True, game=installed.name)
    if not ladders.exists():
        try:
            _create(installed)
        except IntegrityError:
            # Harmless if another process has just made it.
            if not ladders.exists():
                raise
    return ladders.get()


def ensure_open_ladders() -> None:
    """Gives each installed game its ladder, with the house bots that are installed now."""
    for name in games.available():
        ladder = open_ladder(name)
        with transaction.atomic():
            ladder.lock()
            add_house_bots(ladder)


@transaction.atomic
def _create(game: games.Game) -> None:
    # A competition may have taken the slug before the game was installed.
    slug = game.name
    while Competition.objects.filter(slug=slug, is_open_ladder=False).exists():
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
    """One for each installed game, in the games' order."""
    ladders = Competition.objects.filter(is_open_ladder=True).select_related("ladder")
    by_game = {each.game: each for each in ladders}
    return [by_game[name] for name in games.available() if name in by_game]
