"""The expert's network, and one step of proximal policy optimisation (PPO) on it.

It has two hidden layers. Its outputs are a liking for each action slot and, last, the value of
the position. Three matrix products are too little to be worth a deep-learning framework.
"""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

CLIP = 0.2
VALUE_WEIGHT = 1.0


@dataclass
class Decisions:
    """A row for each decision that the network took."""

    features: Array
    allowed: Array
    slot: Array
    chance: Array
    """The probability with which `slot` was chosen."""
    advantage: Array
    outcome: Array

    def __getitem__(self, rows: Array) -> "Decisions":
        return Decisions(*(column[rows] for column in vars(self).values()))


class Network:
    def __init__(self, weights: dict[str, Array]) -> None:
        self.weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self._moments: dict[str, tuple[Array, Array]] = {}
        self._steps = 0

    @classmethod
    def fresh(cls, inputs: int, hidden: tuple[int, int], slots: int, seed: int) -> Self:
        rng = np.random.default_rng(seed)
        weights: dict[str, Array] = {"mean": np.zeros(inputs), "spread": np.ones(inputs)}
        for layer, (rows, columns) in enumerate(pairwise((inputs, *hidden, slots + 1))):
            # The last layer starts small, so that at first every action is as likely as the next.
            scale = 0.01 if layer == 2 else np.sqrt(1 / rows)
            weights[f"w{layer}"] = rng.normal(0, scale, (rows, columns))
            weights[f"b{layer}"] = np.zeros(columns)
        return cls(weights)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            return cls(dict(stored))

    def save(self, path: Path) -> None:
        halved: dict[str, Any] = {name: w.astype(np.float16) for name, w in self.weights.items()}
        np.savez(path, **halved)

    def standardise(self, features: Array) -> None:
        """Scale each input by its spread in a sample, with a floor for those that rarely vary."""
        self.weights["mean"] = features.mean(axis=0)
        self.weights["spread"] = np.maximum(features.std(axis=0), 0.15)

    def judge(self, features: Array, allowed: Array) -> tuple[Array, Array]:
        """For each row, the chance of each slot and the value of the position."""
        outputs = self._layers(features)[-1]
        return _softmax(outputs[:, :-1], allowed), outputs[:, -1]

    def gradients(self, batch: Decisions, curiosity: float) -> dict[str, Array]:
        """Of PPO's clipped loss, plus the value's squared error, less `curiosity` * entropy."""
        *inputs, outputs = self._layers(batch.features)
        chances = _softmax(outputs[:, :-1], batch.allowed)
        rows = np.arange(len(chances))
        ratio = chances[rows, batch.slot] / batch.chance
        unclipped = np.where(batch.advantage > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
        pull = np.minimum(ratio, 3) * batch.advantage * unclipped
        logs = np.log(chances + 1e-12)
        entropy = -(chances * logs).sum(axis=1, keepdims=True)

        error = np.empty_like(outputs)
        error[:, :-1] = chances * (pull[:, None] + curiosity * (logs + entropy))
        error[rows, batch.slot] -= pull
        error[:, -1] = VALUE_WEIGHT * (outputs[:, -1] - batch.outcome)
        error /= len(rows)

        gradients = {}
        for layer in (2, 1, 0):
            gradients[f"w{layer}"] = inputs[layer].T @ error
            gradients[f"b{layer}"] = error.sum(axis=0)
            if layer:
                error = (error @ self.weights[f"w{layer}"].T) * (inputs[layer] > 0)
        return gradients

    def descend(self, gradients: dict[str, Array], rate: float) -> None:
        """One step of Adam."""
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            mean, square = self._moments.get(name, (0 * gradient, 0 * gradient))
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            self._moments[name] = mean, square
            self.weights[name] -= rate * mean / (np.sqrt(square) + 1e-7)

    def _layers(self, features: Array) -> list[Array]:
        weights = self.weights
        scaled = (features - weights["mean"]) / weights["spread"]
        first = np.maximum(scaled @ weights["w0"] + weights["b0"], 0)
        second = np.maximum(first @ weights["w1"] + weights["b1"], 0)
        return [scaled, first, second, second @ weights["w2"] + weights["b2"]]


def _softmax(likings: Array, allowed: Array) -> Array:
    likings = np.where(allowed, likings, np.float32(-1e9))
    # The floor keeps the chances clear of subnormal numbers, which are very slow to multiply.
    odds = np.exp(np.maximum(likings - likings.max(axis=1, keepdims=True), -20)) * allowed
    chances: Array = odds / odds.sum(axis=1, keepdims=True)
    return chances
