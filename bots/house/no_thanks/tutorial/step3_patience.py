from games.no_thanks import View, added_points


def act(view: View) -> str:
    cost = added_points(view.card, view.cards[view.seat])
    if view.pot * chip_value(view) < cost:
        return "pass"
    return "pass" if cost <= 0 and will_return(view) else "take"


def chip_value(view: View) -> float:
    """In points: one at the end, and more while we may still need it to pass."""
    need = 1 + 10 / (2 + view.chips[view.seat])
    return 1 + need * view.cards_left / 23


def will_return(view: View) -> bool:
    """Whether every rival can pass, and would find the card too dear."""
    pot = view.pot + view.players - 1
    return all(
        view.chips[seat] > 0 and added_points(view.card, view.cards[seat]) > 2.5 * pot
        for seat in range(view.players)
        if seat != view.seat
    )
