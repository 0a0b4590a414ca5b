"""The trained judge of The Menorah Game."""

from pathlib import Path
from typing import Any

import numpy as np

from bots.house.master.lookahead import spelled
from bots.house.master.network import Array
from bots.house.menorah.master import features
from bots.house.menorah.master.positions import Positions
from bots.judges.trained import TrainedJudge
from games.menorah import PLACES, View


class MenorahJudge(TrainedJudge):
    positions = Positions
    features = features
    weights = Path(features.__file__).with_name("weights.npz")
    horizon = 3
    seconds_per_call = 0.007

    def seconds_per_outcome(self, view: Any) -> float:
        return 6e-5

    def candidates(self, view: View) -> list[str]:
        """The network's own slots, which leave out needlessly dear payments and most large bids."""
        at = self.positions([view])
        slots = np.flatnonzero(features.observe(at)[1])
        return list(view.legal_actions if len(slots) == 1 else dict.fromkeys(spelled(at, slots)))

    def is_last_round(self, view: View) -> bool:
        return not view.options["series"] or view.round == view.players - 1

    def goes_on(self, view: View, number: int, scores: Array) -> Array:
        return np.array(number + 1 < view.players)

    def share_left(self, view: View) -> float:
        filled = max(len({tile.colour for tile in held} - {"soldier"}) for held in view.tiles)
        return (PLACES + 1 - min(filled, PLACES)) / (PLACES + 1)

    def merit_of_a_point(self, view: View) -> int:
        return 5 if view.options["scoring"] == "basic" else 1

    def round_spread(self, view: View) -> float:
        return 5 if view.options["scoring"] == "basic" else 11
