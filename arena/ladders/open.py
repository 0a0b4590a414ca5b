"""Each game's open ladder, which anyone may enter and which never ends."""

from django.db import IntegrityError, transaction

import games
from arena import installed_games
from arena.competitions.configuring import add_house_bots, new_competition
from arena.competitions.models import Competition


def open_ladder(game: str) -> Competition:
    installed = installed_games.get(game)
    ladders = Competition.objects.open_ladders().filter(game=installed.name)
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
    for name in installed_games.by_name():
        ladder = open_ladder(name)
        with transaction.atomic():
            ladder.lock()
            add_house_bots(ladder)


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
    """One for each installed game, in the games' order."""
    ladders = Competition.objects.open_ladders().select_related("ladder")
    by_game = {each.game: each for each in ladders}
    return [by_game[name] for name in installed_games.by_name() if name in by_game]
