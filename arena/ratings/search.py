"""A search for the values at which a bot does best, when every score is mostly luck.

A survey of the whole ranges finds where to start. From there CMA-ES climbs, with the learning rate
that adapts to noise (Nomura, Akimoto and Ono, 2023).
"""

from collections.abc import Mapping, Sequence

import numpy as np
from cmaes import CMA

from arena.ratings.elo import Floats
from arena.ratings.ranges import Range, Values

_POPULATION = 12
_SURVEYED = 24
# These are shares of a range.
_FIRST_STEP = 0.2
_OVERHANG = 0.25  # Points beyond an end count as that end, which no sample would otherwise hit.


class Search:
    """Score its `candidates`, `tell` it, and repeat for as long as there is time."""

    def __init__(self, ranges: Sequence[Range], own: Values, seed: int) -> None:
        """`own` are the values that the bot has now, which may lie outside the ranges."""
        self._ranges, self._own, self._seed = ranges, own, seed
        self._optimiser: CMA | None = None
        self._centres: list[Floats] = []
        self.rounds = 0
        self.has_seen_difference = False
        # A Latin hypercube: each range is tried at even steps, in an order of its own.
        steps = np.tile(np.linspace(0, 1, _SURVEYED - 1), (len(ranges), 1))
        survey = np.random.default_rng(seed).permuted(steps, axis=1).T
        start = np.array([each.share_at(value) for each, value in zip(ranges, own, strict=True)])
        self._points: list[Floats] = [start, *survey]

    @property
    def candidates(self) -> list[Values]:
        """Each only once, though several points may round to it."""
        return list(dict.fromkeys(map(self._values, self._points)))

    @property
    def best(self) -> Values:
        """The mean of the later centres. The best score of all would mostly be the luckiest."""
        if self.has_seen_difference:
            return self._values(np.mean(self._centres[len(self._centres) // 2 :], axis=0))
        pairs = zip(self._ranges, self._own, strict=True)
        return tuple(each.nearest(value) for each, value in pairs)

    def tell(self, scores: Mapping[Values, float]) -> None:
        """Higher is better. Scores are compared only within a round, so each may have new deals."""
        self.rounds += 1
        self.has_seen_difference |= len(set(scores.values())) > 1
        # Among equals, the nearer to the ranges is the better.
        losses = [
            (point, 1e-9 * np.abs(point - point.clip(0, 1)).sum() - scores[self._values(point)])
            for point in self._points
        ]
        if self._optimiser:
            self._optimiser.tell(losses)
        else:
            start, _ = min(losses, key=lambda each: each[1])
            self._optimiser = CMA(
                start,
                _FIRST_STEP,
                bounds=np.tile([-_OVERHANG, 1 + _OVERHANG], (len(start), 1)),
                seed=self._seed,
                population_size=_POPULATION,
                lr_adapt=True,
            )
        self._centres.append(self._optimiser.mean.copy())
        self._points = [self._optimiser.ask() for _ in range(_POPULATION)]

    def _values(self, point: Floats) -> Values:
        pairs = zip(self._ranges, point.tolist(), strict=True)
        return tuple(each.value_at(share) for each, share in pairs)
