from arena.matches.models import Match
from arena.matches.queue import create_match

SOURCE = b"""\
def act(view):
    print("my private thought")
    return "take"
"""

DESK = "/competitions/cup/manage/"


def ladder_match(bot, games=4, **fields):
    """Queues a rated match of the bot against three cheap house bots."""
    competition = bot.entry.competition
    house = competition.entries.filter(
        bot__is_house=True, bot__name__in=["random", "starter", "guide"]
    )
    seats = [bot.playing, *(entry.bot.playing for entry in house)]
    return create_match(
        Match.Kind.LADDER,
        competition.match_settings(),
        seats,
        games,
        pool=competition.ladder,
        **fields,
    )
