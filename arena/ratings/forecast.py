"""How many games a rating of a given precision takes."""

import math

from arena.ratings.elo import ELO_PER_LOGIT, Z_95

# Real tables are uneven, rivals' ratings are uncertain too, and bots suit some tables better.
_VARIANCE_BEYOND_THEORY = 2.0


def games_for_margin(margin: float, seats: int) -> int:
    """What a new bot typically needs for a 95% interval of ±`margin` Elo."""
    # A game is a duel with each rival, but a good game wins several at once.
    of_one_game = 4 * ELO_PER_LOGIT**2 * (seats + 1) / (3 * (seats - 1))
    return math.ceil(_VARIANCE_BEYOND_THEORY * of_one_game * (Z_95 / margin) ** 2)
