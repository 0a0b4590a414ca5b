"""Plays what a small neural network likes best, given a `features.py` and its `weights.npz`."""

from pathlib import Path

import numpy as np
from features import Observer  # type: ignore[import-not-found]  # Beside this file, in the bot.

from games import View

with np.load(Path(__file__).with_name("weights.npz")) as stored:
    WEIGHTS = {name: array.astype(np.float32) for name, array in stored.items()}

observers: dict[tuple[int, int], Observer] = {}


def act(view: View) -> str:
    key = view.game_number, view.round
    if key not in observers:
        observers[key] = Observer(view)
    features, choices = observers[key].consider(view)

    signal = (np.array(features, np.float32) - WEIGHTS["mean"]) / WEIGHTS["spread"]
    signal = np.maximum(signal @ WEIGHTS["w0"] + WEIGHTS["b0"], 0)
    signal = np.maximum(signal @ WEIGHTS["w1"] + WEIGHTS["b1"], 0)
    liking = (signal @ WEIGHTS["w2"] + WEIGHTS["b2"]).tolist()
    return str(choices[max(choices, key=liking.__getitem__)])


def game_over(view: View) -> None:
    observers.clear()
