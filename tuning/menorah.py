"""The tables and rule-based rivals on which the Menorah master trains."""

import random
from pathlib import Path

import numpy as np

from bots.house.master.network import Array
from bots.house.menorah import expert
from bots.house.menorah.master import features
from bots.house.menorah.master.positions import BEST, COLOUR, LOSES, VALUE, Positions
from games import View
from games.menorah import GAME
from tuning.course import Course


def _by_rule(at: Positions, dials: Array) -> Array:
    """Opens at one share of what a candle is worth to it, and bids up to another. Or just buys."""
    kind, opening, limit, jump, reserve, cheap, *_ = dials
    columns = np.arange(len(at.seat))
    value, coins = VALUE[at.tile], at.coins[at.seat, columns]
    has = at.hands[BEST + COLOUR[at.tile], at.seat, columns]
    is_starter = kind < 0.25
    worth = np.where(is_starter | at.is_basic, value * (has == 0), np.maximum(value - has, 0))
    purse = coins - 4 * ((reserve < 0.5) & ~is_starter)
    most = np.minimum(np.where(kind < 0.6, worth - 1, (0.5 + 0.8 * limit) * worth), purse)
    amount = np.where(kind < 0.6, value // 2 + 1, np.round((0.3 + 0.6 * opening) * worth))
    wants = (worth > value // 2) & (amount <= purse)

    likings = np.zeros((32, len(columns)), np.float32)
    likings[[0, 9, 12, 24]] = 1
    likings[10] = 2 * ((at.hands[LOSES + value, at.seat, columns] == 0) & ~is_starter)
    likings[11] = 3 * np.where(is_starter, worth > 0, wants & (value <= 5 * cheap))
    likings[14 + (amount - 1).clip(0, 9).astype(int), columns] = 2 * (wants & ~is_starter)
    raised = np.where(kind < 0.6, 1, np.minimum(1 + 3 * jump, most - at.bid)).clip(1, 3)
    likings[26] = 2 * (most >= at.bid + 1)
    likings[25 + raised.astype(int), columns] = 3 * (most >= at.bid + 1)
    return 30 * likings


def _first_view(players: int, rng: random.Random) -> View:
    is_basic = rng.random() < 0.15
    state = GAME.start(players, {"scoring": "basic" if is_basic else "advanced"}, rng.randbytes(16))
    view = state.view(0)
    if rng.random() < 0.08:  # The last round of a series.
        view.round = players - 1
        view.totals = [rng.randint(0, 4 if is_basic else 35) for _ in range(players)]  # type: ignore[attr-defined]
    return view


COURSE = Course(
    game=GAME,
    positions=Positions,
    features=features,
    expert=Path(expert.__file__).with_name("weights.npz"),
    hidden=(192, 128, 96),
    other_sizes={2: 50, 4: 50},
    first_view=_first_view,
    by_rule=_by_rule,
    length=130,
    kept=0.25,
)
