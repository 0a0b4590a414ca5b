"""Follows the advice that Goofspiel players give a newcomer."""

import random

from games.goofspiel import View

NOT_WORTH_IT = 0.25  # This share of the prizes that are left, the lowest, is given up.


def act(view: View) -> str:
    hand = view.hands[view.seat]
    place = sum(prize < view.prize for prize in view.unseen)
    # In a crowd, the very best prizes draw several top cards, which tie.
    is_crowded = view.prize > view.options["cards"] - (view.players - 2)
    if is_crowded or place < NOT_WORTH_IT * len(view.unseen):
        return str(hand[0])

    # A little above the card that matches this prize, and not always by the same amount.
    bid = hand[min(place + random.choice((0, 1, 1, 2)), len(hand) - 1)]
    to_beat = max(cards[-1] for seat, cards in enumerate(view.hands) if seat != view.seat)
    return str(min([bid, *(card for card in hand if card > to_beat)]))
