"""An equilibrium strategy: over hands opened in turn, no rival can expect to win chips from it."""

import random

from kuhn_poker import View


def act(view: View) -> str:
    timid, bold = view.legal_actions
    opened = view.seat == view.round % 2
    if bold == "call":
        chance = {"jack": 0, "queen": 2 / 3 if opened else 1 / 3, "king": 1}[view.card]
    else:
        chance = {"jack": 1 / 3, "queen": 0, "king": 1}[view.card]
    return bold if random.random() < chance else timid
