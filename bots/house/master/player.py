"""How the master chooses: by its network's liking, and in a close call by looking ahead too."""


import numpy as np

from games import View

from .lookahead import Features, Positions, spelled
from .network import Network, softmax

AIMS = np.float32([1, 0.3])
"""How it weighs winning against the share of rivals beaten, which is what ratings count."""


class Player:
    def __init__(self, network: Network, positions: type[Positions], features: Features) -> None:
        self._network, self._positions, self._features = network, positions, features

    def act(self, view: View) -> str:
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        at = self._positions([view])
        at.is_master[view.seat] = True
        inputs, allowed = self._features.observe(at)
        chances = softmax(self._network(inputs).likings, allowed)
        return spelled(at, chances.argmax(axis=0))[0]
