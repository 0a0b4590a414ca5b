import random

import games
from games import records


def play_out(state, choose):
    while not state.is_over:
        state.apply(choose(state))
    return state


def random_record(name="no-thanks", players=3, options=None, seed=0, **fields):
    game, rng = games.get(name), random.Random(seed)
    state = game.start(players, options, rng.randbytes(8))
    play_out(state, lambda state: rng.choice(state.legal_actions()))
    return records.record_of(game, state, **fields)


def play(state, *actions):
    for action in actions:
        state.apply(action)
    return state


class Stacked:
    """Deals these first, as far as they are there to deal, and then the rest in order."""

    def __init__(self, *first):
        self.first = first

    def deal(self, items, count, number, name):
        rest, drawn = list(items), []
        for item in self.first:
            if item in rest:
                rest.remove(item)
                drawn.append(item)
        return (drawn + rest)[:count]
