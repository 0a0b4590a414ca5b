"""Goofspiel in numbers."""

from games.encoding import Encoding, one_hot, seats_from
from games.goofspiel.state import View

__all__ = ["GoofspielEncoding"]


class GoofspielEncoding(Encoding):
    def list_actions(self) -> list[str]:
        return [str(card) for card in range(1, self.options["cards"] + 1)]

    def features(self, view: View) -> list[float]:
        cards = range(1, view.options["cards"] + 1)
        last_bids = view.past_bids[-1] if view.past_prizes else [0] * view.players
        numbers = [
            view.prize / len(cards),
            (view.past_prizes or [0])[-1] / len(cards),
            *one_hot([view.prize], cards),
            *one_hot(view.unseen, cards),
        ]
        for seat in seats_from(view):
            numbers += [view.won[seat] / sum(cards), last_bids[seat] / len(cards)]
            numbers += one_hot(view.hands[seat], cards)
        return numbers
