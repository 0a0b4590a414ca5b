"""The tables and rule-based rivals on which the No Thanks! master trains."""

import random
from pathlib import Path

import numpy as np

from bots.house.master.network import Array
from bots.house.no_thanks import expert
from bots.house.no_thanks.master import features
from bots.house.no_thanks.master.positions import Positions
from games import View
from games.no_thanks import CARDS, GAME
from tuning.course import Course


def _by_rule(at: Positions, dials: Array) -> Array:
    """Takes at a fixed price, or once the pot is a share of the cost. Some milk safe cards."""
    kind, limit, early, late, thrift, nerve, milks, hungry = dials
    is_mover = np.arange(at.players)[:, None] == at.seat
    costs = at.costs(at.hands)
    cost, chips = (costs * is_mover).sum(axis=0), (at.chips * is_mover).sum(axis=0)
    cost = np.where(kind < 0.1, at.card, cost)  # As `starter`, which ignores its runs.

    price = np.where(kind < 0.25, 10, 18 * limit)
    price += 11 * (hungry < 0.5) * (kind > 0.25) * (chips <= 6) * (at.pot >= np.minimum(8, at.left))
    share = 0.4 + 0.4 * late + (0.3 * early - 0.4 * late - 0.15) * at.left / 23
    by_share = at.pot * (1 + 1.5 * thrift / np.maximum(chips, 1)) >= share * cost
    takes = np.where(kind < 0.6, cost - at.pot <= price, by_share)

    is_safe = (is_mover | (at.chips > 0) & (costs > 0)).all(axis=0)
    is_safe &= at.pot + at.players < 0.6 * nerve * at.card
    takes &= ~((kind > 0.25) & (milks < 0.75) & (cost <= 0) & is_safe)
    return np.where([takes, ~takes], 30, 0)


def _first_view(players: int, rng: random.Random) -> View:
    options = {}
    if rng.random() < 0.06:
        chips = rng.randint(1, rng.choice([20, 55]))
        options = {"chips": chips, "removed": rng.sample(CARDS, rng.randint(0, 9))}
    return GAME.start(players, options, rng.randbytes(16)).view(0)


COURSE = Course(
    game=GAME,
    positions=Positions,
    features=features,
    expert=Path(expert.__file__).with_name("weights.npz"),
    hidden=(160, 128, 96),
    other_sizes={3: 40, 5: 36, 6: 12, 7: 12},
    first_view=_first_view,
    by_rule=_by_rule,
    length=180,
    kept=0.1,
)
