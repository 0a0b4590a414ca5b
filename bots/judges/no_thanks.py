"""The trained judge of No Thanks!"""

from pathlib import Path
from typing import Any

from bots.house.master.network import Array
from bots.house.no_thanks.master import features
from bots.house.no_thanks.master.positions import Positions
from bots.judges.trained import TrainedJudge
from games.no_thanks import View
from games.no_thanks.cards import DECK_SIZE
from games.no_thanks.state import MAX_ROUNDS


class NoThanksJudge(TrainedJudge):
    positions = Positions
    features = features
    weights = Path(features.__file__).with_name("weights.npz")
    horizon = 1
    seconds_per_call = 0.003

    def seconds_per_outcome(self, view: Any) -> float:
        return 2e-5

    def is_last_round(self, view: View) -> bool:
        return view.options["play_to"] is None

    def goes_on(self, view: View, number: int, scores: Array) -> Array:
        goes_on: Array = (scores.max(axis=0) <= view.options["play_to"]) & (number + 1 < MAX_ROUNDS)
        return goes_on

    def share_left(self, view: View) -> float:
        return (view.cards_left + 0.5) / DECK_SIZE

    def merit_of_a_point(self, view: View) -> int:
        return -1

    def round_spread(self, view: View) -> float:
        return 23
