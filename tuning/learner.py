"""One step of proximal policy optimisation (PPO) on the master's network.

Four matrix products are too little to be worth a deep-learning framework.
"""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np

from bots.house.master.network import SEATS, Array, Network, Outputs, softmax

CLIP = 0.2
# How much each output counts in the loss, beside the policy.
GUESSES, WINS, BEATEN, TO_COME = 0.5, 4.0, 10.0, 0.3


@dataclass
class Examples:
    """A row for each position."""

    features: Array
    allowed: Array
    slot: Array
    chance: Array
    """The probability that the master gave to `slot`."""
    is_own: Array
    """Whether the network knew that it was to choose. Otherwise it learns to guess the choice."""
    weight: Array
    """Undoes, for the values, the bias in which positions were kept."""
    advantage: Array
    seated: Array
    """Which of the network's seats the table has."""
    targets: Array

    def __getitem__(self, rows: Array) -> "Examples":
        return Examples(*(column.take(rows, axis=0) for column in vars(self).values()))

    @staticmethod
    def joined(parts: list["Examples"]) -> "Examples":
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return Examples(*(np.ascontiguousarray(np.concatenate(column)) for column in columns))


class Learner(Network):
    def __init__(self, weights: dict[str, Array]) -> None:
        super().__init__(weights)
        self._moments: dict[str, tuple[Array, Array]] = {}
        self._steps = 0

    @classmethod
    def fresh(
        cls, inputs: int, hidden: tuple[int, ...], slots: int, rng: np.random.Generator
    ) -> Self:
        weights: dict[str, Array] = {"mean": np.zeros(inputs), "spread": np.ones(inputs)}
        for layer, (rows, columns) in enumerate(pairwise((inputs, *hidden, 2 * slots + 3 * SEATS))):
            # The last layer starts small, so that at first every action is as likely as the next.
            scale = 0.001 if layer == len(hidden) else np.sqrt(1 / rows)
            weights[f"w{layer}"] = rng.normal(0, scale, (rows, columns))
            weights[f"b{layer}"] = np.zeros(columns)
        return cls(weights)

    def save(self, path: Path) -> None:
        halved: dict[str, Any] = {name: w.astype(np.float16) for name, w in self.weights.items()}
        np.savez(path, **halved)

    def standardise(self, features: Array) -> None:
        """Scale each input by its spread in a sample, with a floor for those that rarely vary."""
        self.weights["mean"] = features.mean(axis=0)
        self.weights["spread"] = np.maximum(features.std(axis=0), 0.25)

    def gradients(self, batch: Examples, curiosity: float) -> dict[str, Array]:
        """Of PPO's clipped loss, less `curiosity` * entropy, plus the errors of all else."""
        *inputs, rows = self.layers(batch.features.T)
        error = np.empty_like(rows)
        outputs, errors = Outputs.split(rows), Outputs.split(error)
        allowed, seated = batch.allowed.T.copy(), batch.seated.T.copy()
        played = np.arange(len(allowed))[:, None] == batch.slot

        chances = softmax(outputs.likings, allowed)
        ratio = (chances * played).sum(axis=0) / batch.chance
        unclipped = np.where(batch.advantage > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
        pull = np.minimum(ratio, 3) * batch.advantage * unclipped
        logs = np.log(chances + 1e-12)
        logs -= (chances * logs).sum(axis=0)
        errors.likings[:] = ((chances - played) * pull + curiosity * chances * logs) * batch.is_own
        errors.guesses[:] = GUESSES * (softmax(outputs.guesses, allowed) - played) * ~batch.is_own

        wins, beaten, to_come = batch.targets.transpose(1, 2, 0)
        weight = batch.weight * seated
        errors.wins[:] = WINS * weight * (softmax(outputs.wins, seated) - wins)
        errors.beaten[:] = BEATEN * weight * (outputs.beaten - beaten)
        errors.to_come[:] = TO_COME * weight * (outputs.to_come - to_come).clip(-4, 4)
        error /= len(batch.slot)

        gradients = {}
        for layer in reversed(range(self.depth)):
            gradients[f"w{layer}"] = inputs[layer] @ error.T
            gradients[f"b{layer}"] = error.sum(axis=1)
            if layer:
                error = self.weights[f"w{layer}"] @ error
                error *= inputs[layer] > 0
        return gradients

    def descend(self, gradients: dict[str, Array], rate: float) -> None:
        """One step of Adam."""
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            if name not in self._moments:
                self._moments[name] = 0 * gradient, 0 * gradient
            mean, square = self._moments[name]
            gradient += 1e-15  # A unit that never fires would decay into slow, subnormal numbers.
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            self.weights[name] -= rate * mean / (np.sqrt(square) + 1e-7)
