"""The Bradley-Terry strengths, in logits, that make the results most likely.

Newton's method, with conjugate gradients for each step: the cost grows with the number of pairs
that have met, and not with the cube of the number of versions.
"""

import numpy as np
from numpy.typing import NDArray

from arena.ratings.elo import ELO_PER_LOGIT, Floats
from arena.ratings.network import Network

# Each rating is drawn weakly towards the field's mean, which keeps a perfect record finite.
# Towards the mean and not a fixed number, so that moving the anchor only shifts the scale.
PRIOR_ELO = 600
PRIOR = (ELO_PER_LOGIT / PRIOR_ELO) ** 2

_TOLERANCE = 1e-8
_MOST_STEPS = 200


def around_mean(network: Network) -> Floats:
    strengths = most_likely(network, np.zeros(network.size), np.arange(network.size) == 0)
    return strengths - float(strengths.mean())


def most_likely(network: Network, start: Floats, pinned: NDArray[np.bool_]) -> Floats:
    """Pinned players keep their strength from `start`. At least one must be pinned."""
    strengths = start
    for _ in range(_MOST_STEPS):
        chances = network.chances(strengths)
        surplus = network.points - network.games * chances
        slope = network.gather(surplus, -surplus) - PRIOR * (strengths - strengths.mean())
        slope[pinned] = 0
        step = _newton_step(network, network.games * chances * (1 - chances), slope, pinned)
        if np.abs(step).max() < _TOLERANCE:
            break
        # A full step overshoots when the odds of some pair change by much along it.
        if (reach := np.abs(network.gaps(step)).max(initial=0)) > 0.5:
            step *= np.log1p(reach) / reach
        strengths = strengths + step
    return strengths


def _newton_step(
    network: Network, weights: Floats, slope: Floats, pinned: NDArray[np.bool_]
) -> Floats:
    diagonal = network.degrees(weights) + PRIOR
    step, left = np.zeros(network.size), slope.copy()
    direction = left / diagonal
    miss = left @ direction
    # A rough step is enough: the next one corrects it.
    enough = miss * 1e-6
    for _ in range(network.size + 50):
        if miss <= enough:
            break
        pulls = weights * network.gaps(direction)
        bent = network.gather(pulls, -pulls) + PRIOR * (direction - direction.mean())
        bent[pinned] = 0
        length = miss / (direction @ bent)
        step += length * direction
        left -= length * bent
        miss, last_miss = left @ (left / diagonal), miss
        direction = left / diagonal + miss / last_miss * direction
    return step
