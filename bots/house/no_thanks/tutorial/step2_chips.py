from games.no_thanks import View, added_points


def act(view: View) -> str:
    cost = added_points(view.card, view.cards[view.seat])
    return "take" if view.pot * chip_value(view) >= cost else "pass"


def chip_value(view: View) -> float:
    """In points: one at the end, and more while we may still need it to pass."""
    need = 1 + 10 / (2 + view.chips[view.seat])
    return 1 + need * view.cards_left / 23
