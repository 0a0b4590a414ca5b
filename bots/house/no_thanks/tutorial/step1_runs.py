from games.no_thanks import View, added_points


def act(view: View) -> str:
    cost = added_points(view.card, view.cards[view.seat])
    return "take" if cost - view.pot <= 10 else "pass"
