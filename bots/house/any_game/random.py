"""Plays any legal action, each as often as the others."""

import random

from games import View


def act(view: View) -> str:
    return random.choice(view.legal_actions)
