"""Making, retiring and publishing bots."""

import unicodedata

from django.db import transaction
from django.utils import timezone

from arena import installed_games
from arena.accounts.models import User
from arena.errors import Refused
from arena.submissions import storage
from arena.submissions.models import LONGEST_NAME, Bot, Version

# These separate the parts of a label such as `owner/name@2#2`.
_RESERVED_CHARACTERS = "/@#"


def clean_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 1 <= len(name) <= LONGEST_NAME:
        raise Refused(f"A bot's name has 1 to {LONGEST_NAME} characters.")
    if not name.isprintable() or any(mark in name for mark in _RESERVED_CHARACTERS):
        raise Refused("A bot's name may not contain /, @, # or invisible characters.")
    return name


def create_bot(owner: User, game: str, name: str) -> Bot:
    installed_games.get(game)
    return Bot.objects.create(owner=owner, game=game, name=clean_name(name))


def retire(bot: Bot) -> None:
    """Takes the bot off its ladder. Its versions and matches stay."""
    bot.retired_at = bot.retired_at or timezone.now()
    bot.save(update_fields=["retired_at"])


def reactivate(bot: Bot) -> None:
    bot.retired_at = None
    bot.save(update_fields=["retired_at"])


def publish(bot: Bot, public: bool) -> None:
    bot.is_public = public
    bot.save(update_fields=["is_public"])


@transaction.atomic
def erase(bot: Bot) -> None:
    """Removes all that the owner wrote. The rows stay, since others' matches name them."""
    storage.erase(bot.versions.all())
    bot.versions.filter(status=Version.Status.CHECKING).update(status=Version.Status.REJECTED)
    bot.versions.update(filename="", entry_file="", note="", message="")
    bot.versions.update(is_compiled=False, house_bot="")
    publish(bot, False)
    retire(bot)
