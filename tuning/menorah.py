"""The tables and opponents on which the Menorah expert trains."""

import random
from functools import partial

from bots.house.any_game import random as random_bot
from bots.house.menorah import guide, starter
from bots.house.menorah.expert import features
from games import Options
from games.menorah import GAME, View
from tuning.course import Act, Course


def trader(view: View, opening: float, limit: float, jump: int) -> str:
    """Opens at one share of what a candle is worth to it, and bids up to another."""
    if view.tile is None or view.phase == "soldier":
        return guide.act(view)
    worth, coins = guide.gain(view, view.seat, view.tile), view.coins[view.seat]
    if view.phase == "auction":
        most = min(int(limit * worth), coins)
        return f"bid {min(view.bid + jump, most)}" if most > view.bid else "pass"
    amount = min(round(opening * worth), coins)
    return f"auction {amount}" if amount and worth > view.tile.value // 2 else "discard"


def _rival(rng: random.Random) -> Act:
    varied = partial(
        trader, opening=rng.uniform(0.3, 0.9), limit=rng.uniform(0.5, 1.3), jump=rng.randint(1, 3)
    )
    field: list[Act] = [random_bot.act, starter.act, guide.act, varied]
    return rng.choices(field, [4, 26, 30, 40])[0]


def _table(rng: random.Random) -> tuple[int, Options]:
    players = rng.choices(GAME.players, [30, 45, 25])[0]
    return players, {"scoring": "basic" if rng.random() < 0.25 else "advanced"}


COURSE = Course(
    game=GAME,
    observer=features.Observer,
    slots=features.SLOTS,
    hidden=(128, 96),
    table=_table,
    rival=_rival,
    lead_scale=lambda options: 3 if options["scoring"] == "basic" else 20,
)
