"""The house bots as steps on a ladder: which of them a version has beaten beyond doubt."""

import math
from dataclasses import dataclass

from arena import installed_games
from arena.competitions.house_bots import house_entries
from arena.competitions.models import Competition
from arena.ratings.elo import ESTABLISHED_GAMES, Z_95, Estimate
from arena.ratings.sequential import z_at_any_time
from arena.submissions.models import Bot, Version
from bots import house


@dataclass(frozen=True)
class HouseStep:
    bot: Bot
    lead: float | None
    """The version's Elo less the house bot's. None until both are rated."""
    is_beaten: bool

    @property
    def gap(self) -> int:
        return round(abs(self.lead or 0))


def is_beyond_doubt(own: Estimate, rival: Estimate) -> bool:
    """Whether `own` is the stronger, by a test that may be repeated after every match.

    Ratings use all games, so a house bot that the version no longer meets can still be beaten.
    """
    games = min(own.games, rival.games)
    if own.games < ESTABLISHED_GAMES or not games:
        return False
    # From the intervals alone: a classic Elo is too noisy, but its interval holds the fitted one.
    lead = (own.low + own.high - rival.low - rival.high) / 2
    error = math.hypot(own.high - own.low, rival.high - rival.low) / 2 / Z_95
    return lead > z_at_any_time(games) * error


def house_steps(competition: Competition, version: Version) -> list[HouseStep]:
    """Weakest first. The caller has checked that the reader may see the ladder."""
    bots = [entry.bot for entry in house_entries(competition).values()]
    bots = [bot for bot in bots if not bot.retired_at and bot.pk != version.bot_id]
    ratings = competition.ladder.ratings.filter(
        version__in=[version.pk, *(bot.playing_id for bot in bots)]
    )
    rated: dict[int | None, Estimate] = {
        each.version_id: estimate for each in ratings if (estimate := each.estimate)
    }
    established = {pk for pk, estimate in rated.items() if estimate.games >= ESTABLISHED_GAMES}
    if all(bot.playing_id in established for bot in bots):
        bots.sort(key=lambda bot: rated[bot.playing_id].elo)
    elif game := installed_games.find(competition.game):
        usual = {name: place for place, name in enumerate(house.names(game))}
        bots.sort(key=lambda bot: usual.get(bot.name, len(usual)))

    def step(bot: Bot) -> HouseStep:
        own, rival = rated.get(version.pk), rated.get(bot.playing_id)
        if own is None or rival is None:
            return HouseStep(bot, None, False)
        return HouseStep(bot, round(own.elo - rival.elo, 2), is_beyond_doubt(own, rival))

    return list(map(step, bots))


def next_step(steps: list[HouseStep]) -> HouseStep | None:
    return next((step for step in steps if not step.is_beaten), None)
