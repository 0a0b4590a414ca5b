"""Five No Thanks! bots as people write them, from about 1300 to 1700 Elo."""

import games
from benchmarks.harness.inside import simple_bot
from bots import house

GAME = "no-thanks"


def newcomers() -> dict[str, tuple[str, bytes]]:
    """By description, a file's name and content."""
    game = games.get(GAME)
    _, second, third = house.tutorial_sources(game)
    return {
        "Takes at a cost of 12": ("bot.py", simple_bot(12)),
        "Takes at a cost of 15": ("bot.py", simple_bot(15)),
        "The tutorial's step 2": ("bot.py", second),
        "The tutorial's step 3": ("bot.py", third),
        "A copy of `expert`": (house.filename(game, "expert"), house.source(game, "expert")),
    }
