"""House bots as ordinary rows, so that they are matched, rated and shown like any other."""

from django.db import transaction

from arena.accounts.users import house_user
from arena.submissions.models import Bot
from arena.submissions.versions import add_version, conclude_check, submission_of
from bots import house
from games import Game


@transaction.atomic
def create_house_bot(game: Game, name: str) -> Bot:
    """A new copy of a house bot, ready to play. Each competition has copies of its own."""
    bot = Bot.objects.create(
        owner=house_user(),
        game=game.name,
        name=name,
        is_house=True,
        is_public=house.is_public(game, name),
    )
    update_house_bot(bot, game)
    return bot


@transaction.atomic
def update_house_bot(bot: Bot, game: Game) -> None:
    """Adds a version if the installed house bot differs from the one that plays."""
    # Files are compared, and not zips, whose bytes differ between builds of zlib.
    if bot.playing is None or submission_of(bot.playing) != house.submission(game, bot.name):
        version = add_version(bot, house.filename(game, bot.name), house.source(game, bot.name))
        conclude_check(version, True, "", None)
