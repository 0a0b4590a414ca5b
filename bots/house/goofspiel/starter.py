"""A Goofspiel bot to start from. The highest sealed bid takes each prize: collect the most."""

import random

from games.goofspiel import View


def act(view: View) -> str:
    """Called when you have a choice. Return a card, such as "7".

    view.prize             what you are bidding for
    view.hands[view.seat]  your cards, ascending (other seats' are there too)
    view.won[view.seat]    your score so far
    view.past_prizes       the earlier prizes, and view.past_bids the bids for each, by seat
    """
    hand = view.hands[view.seat]
    worth = view.prize + random.uniform(-4, 4)

    # Ideas, from easy to hard. What you print() goes to your own log.
    # 1. Keep your best cards for the best prizes that are still to come: view.unseen.
    # 2. Never bid more than it takes to beat your rivals' highest card.
    # 3. Learn how a rival bids. Then bid one more, or else throw away your lowest card.
    return str(min(hand, key=lambda card: abs(card - worth)))
