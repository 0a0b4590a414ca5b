"""How the master chooses."""



from games import View

from .lookahead import Features, Positions
from .network import Network, softmax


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
        return at.spell(at.moves(chances.argmax(axis=0))[:, 0])
