"""How many games, and how long, a rating of a given precision takes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from arena.ratings.elo import ELO_PER_LOGIT, Z_95
from arena.ratings.matchmaking import seconds_per_game, table_for
from arena.ratings.needs import Contender, most_games, needs

# Real tables are uneven, rivals' ratings are uncertain too, and bots suit some tables better.
_VARIANCE_BEYOND_THEORY = 1.8
# With fewer games, a bot's own interval says less about its distant future than the typical one.
_TELLING_GAMES = 30
_TABLES = 12


@dataclass(frozen=True)
class Step:
    margin: float
    """Half the width of the 95% interval, in Elo."""
    games: int
    """That the version will have played by then."""
    seconds: float | None
    """From now. None if the ladder stops playing it before that."""


def games_for_margin(margin: float, seats: int) -> int:
    """What a new bot typically needs for a 95% interval of ±`margin` Elo."""
    # A game is a duel with each rival, but a good game wins several at once.
    of_one_game = 4 * ELO_PER_LOGIT**2 * (seats + 1) / (3 * (seats - 1))
    return math.ceil(_VARIANCE_BEYOND_THEORY * of_one_game * (Z_95 / margin) ** 2)


def forecast(
    bot: Contender,
    margin_now: float,
    contenders: Sequence[Contender],
    seats: int,
    slots: float,
    margins: Sequence[float],
) -> list[Step]:
    """When `bot`, one of the `contenders`, reaches each of the `margins` that it has not yet."""
    weights, rng = needs(contenders), Random(0)
    waiting = {each.id: each for each, need in zip(contenders, weights, strict=True) if need}
    waiting = {at: each for at, each in waiting.items() if not each.is_house}
    draws = (table_for(bot, contenders, weights, seats, rng) for _ in range(_TABLES))
    tables = list(filter(None, draws)) if any(weights) else []
    steps = []
    for margin in (margin for margin in margins if margin < margin_now):
        games = _games_by(margin, bot, margin_now, seats)
        seconds = None
        if games <= (most_games(bot) if bot.id in waiting else bot.expected_games):
            seconds = _seconds_until(games, bot, waiting, tables or [[bot] * seats]) / slots
        steps.append(Step(margin, games, seconds))
    return steps


def _games_by(margin: float, bot: Contender, margin_now: float, seats: int) -> int:
    if bot.games < _TELLING_GAMES and margin_now > 1.5 * margin:
        return max(games_for_margin(margin, seats), bot.games + seats)
    return math.ceil(bot.games * (margin_now / margin) ** 2)


def _seconds_until(
    games: int, bot: Contender, waiting: dict[int, Contender], tables: list[list[Contender]]
) -> float:
    """On one slot. Those with the fewest games go first, so all who wait reach about as many."""
    wanted = sum(max(0, min(games, most_games(each)) - each.games) for each in waiting.values())
    served_at_once = fmean(sum(each.id in waiting for each in table) or 1 for table in tables)
    return max(games - bot.games, wanted / served_at_once) * fmean(map(seconds_per_game, tables))
