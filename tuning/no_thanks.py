"""The tables and opponents on which the No Thanks! expert trains."""

import random
from functools import partial

from bots.house.any_game import random as random_bot
from bots.house.no_thanks import guide, starter
from bots.house.no_thanks.expert import features
from games import Options
from games.no_thanks import CARDS, GAME, View, added_points
from tuning.course import Act, Course


def by_price(view: View, limit: int) -> str:
    """Takes once the card's cost, less the pot, is at most `limit`."""
    price = added_points(view.card, view.cards[view.seat]) - view.pot
    return "take" if price <= limit else "pass"


def by_share(view: View, early: float, late: float, thrift: float, nerve: float) -> str:
    """Takes once the pot is a share of the cost, sooner if short of chips. Milks safe cards."""
    cost = added_points(view.card, view.cards[view.seat])
    if cost <= 0:
        safe = view.pot + view.players < nerve * view.card and all(
            view.chips[seat] and added_points(view.card, view.cards[seat]) > 0
            for seat in range(view.players)
            if seat != view.seat
        )
        return "pass" if safe else "take"
    share = late + (early - late) * view.cards_left / 23
    return "take" if view.pot * (1 + thrift / view.chips[view.seat]) >= share * cost else "pass"


def _rival(rng: random.Random) -> Act:
    field: list[tuple[int, Act]] = [
        (2, random_bot.act),
        (8, starter.act),
        (12, guide.act),
        (22, partial(by_price, limit=10)),
        (16, partial(by_price, limit=rng.randint(0, 18))),
        (
            40,
            partial(
                by_share,
                early=rng.uniform(0.25, 0.55),
                late=rng.uniform(0.4, 0.8),
                thrift=rng.uniform(0, 1.5),
                nerve=rng.uniform(0, 0.6),
            ),
        ),
    ]
    return rng.choices([act for _, act in field], [weight for weight, _ in field])[0]


def _table(rng: random.Random) -> tuple[int, Options]:
    players = rng.choices(GAME.players, [26, 40, 24, 5, 5])[0]
    if rng.random() < 0.92:
        return players, {}
    chips = rng.randint(1, rng.choice([20, 55]))
    return players, {"chips": chips, "removed": rng.sample(CARDS, rng.randint(0, 9))}


COURSE = Course(
    game=GAME,
    observer=features.Observer,
    slots=features.SLOTS,
    hidden=(128, 64),
    table=_table,
    rival=_rival,
    lead_scale=lambda options: 30,
)
