"""A competition's own copies of its game's house bots."""

from arena import installed_games
from arena.competitions.models import Competition, Entry
from arena.submissions import bots
from arena.submissions.house import create_house_bot, update_house_bot
from bots import house


def house_entries(competition: Competition) -> dict[str, Entry]:
    entries = competition.entries.filter(role=Entry.Role.HOUSE).select_related("bot__playing")
    return {entry.bot.name: entry for entry in entries}


def add_house_bots(competition: Competition) -> None:
    """Enters the installed house bots, or brings the competition's copies up to date."""
    entered, game = house_entries(competition), competition.match_settings().installed_game()
    for name in house.names(game):
        if name in entered:
            update_house_bot(entered[name].bot, game)
        else:
            enter_house_bot(competition, name)


def replace_house_bots(competition: Competition) -> None:
    """For new rules. One that the game no longer has was written for the old ones."""
    add_house_bots(competition)
    names = house.names(competition.match_settings().installed_game())
    for name, entry in house_entries(competition).items():
        (bots.reactivate if name in names else bots.retire)(entry.bot)
    if competition.filler not in ("", *names):
        competition.audit(None, "edit", f"filler: the game no longer has {competition.filler}")
        competition.filler = ""
        competition.save(update_fields=["filler"])


def enter_house_bot(competition: Competition, name: str) -> Entry:
    bot = create_house_bot(installed_games.nearest(competition.game, competition.rules), name)
    return Entry.objects.create(competition=competition, bot=bot, role=Entry.Role.HOUSE)
