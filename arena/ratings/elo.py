"""The Elo scale, and a rating with its uncertainty."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

CENTRE = 1500.0
ELO_PER_LOGIT = 400 / math.log(10)
Z_95 = 1.959964
# With fewer games a rating is provisional: luck alone could put the bot on top.
ESTABLISHED_GAMES = 100


@dataclass(frozen=True)
class Estimate:
    elo: float
    low: float
    high: float
    """With `low`, the 95% interval."""
    games: int
    error: float
    """The standard error against its neighbours: without the doubt about where the whole field
    lies on the scale, which is part of the interval but cancels between two bots."""


def expected_score(lead: float) -> float:
    """The chance of finishing ahead, a tie counting half, for a bot that leads by so much Elo."""
    return 0.5 + 0.5 * math.tanh(lead / ELO_PER_LOGIT / 2)


def logistic(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def gap_error(one: Estimate, other: Estimate) -> float:
    """The standard error of the difference between two ratings."""
    return math.hypot(one.error, other.error)


def are_tied(one: Estimate, other: Estimate) -> bool:
    """Whether the games so far cannot tell the two apart, at the 95% level."""
    return abs(one.elo - other.elo) <= Z_95 * gap_error(one, other)
