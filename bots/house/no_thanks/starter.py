"""A No Thanks! bot to start from. Cards count against you, chips for you: score the lowest."""

from games.no_thanks import View


def act(view: View) -> str:
    """Called when you have a choice. Return "take" or "pass".

    view.card              the face-up card, 3 to 35
    view.pot               the chips on it, which you get if you take it
    view.chips[view.seat]  your chips: passing costs one
    view.cards[view.seat]  your cards, ascending (other seats' are there too)
    view.cards_left        how many cards are still face down
    """
    cost = view.card - view.pot

    # Ideas, from easy to hard. What you print() goes to your own log.
    # 1. A run counts only its lowest card: if you hold 20, then 21 costs nothing.
    # 2. With no chips you must take whatever comes, so pay more when you run low.
    # 3. If nobody else wants a card that suits you, pass: it returns with more chips.
    if cost <= 10:
        return "take"
    return "pass"
