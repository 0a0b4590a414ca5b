"""No Thanks! in numbers."""

from games.encoding import Encoding, one_hot, seats_from
from games.no_thanks.cards import CARDS, DECK_SIZE, added_points, points
from games.no_thanks.state import View

__all__ = ["NoThanksEncoding"]


class NoThanksEncoding(Encoding):
    def list_actions(self) -> list[str]:
        return ["take", "pass"]

    def features(self, view: View) -> list[float]:
        seats, card, top = seats_from(view), view.card, CARDS[-1]
        costs = [(added_points(card, view.cards[seat]) - view.pot) / top for seat in seats]
        chips = [view.chips[seat] / 11 for seat in seats]
        limit = view.options["play_to"]
        # The first eight mean the same at a table of any size.
        numbers = [
            costs[0],
            chips[0],
            min(costs[1:]),
            min(chips[1:]),
            card / top,
            view.pot / 11,
            view.cards_left / DECK_SIZE,
            1.0 if limit is None else max(view.totals) / (limit + 1),
            *one_hot([card], CARDS),
            *one_hot(view.unseen, CARDS),
        ]
        for seat, cost, held in zip(seats, costs, chips, strict=True):
            score = points(view.cards[seat]) - view.chips[seat]
            behind = view.totals[seat] - min(view.totals)
            numbers += [cost, held, score / 100, behind / 100, *one_hot(view.cards[seat], CARDS)]
        return numbers
