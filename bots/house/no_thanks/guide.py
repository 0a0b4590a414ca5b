"""Follows the advice that No Thanks! players give a newcomer."""

from games.no_thanks import View, added_points

AVERAGE_CARD = 19
BARGAIN = 8  # Points worth paying at any time, for the chips.
FEW_CHIPS = 6
LASTING_POT = 8


def act(view: View) -> str:
    hand, chips = view.cards[view.seat], view.chips[view.seat]
    rivals = [seat for seat in range(view.players) if seat != view.seat]
    cost = added_points(view.card, hand) - view.pot

    if fits(view.card, hand):
        return "pass" if will_return(view, rivals) else "take"
    if cost <= BARGAIN:
        return "take"
    if any(view.chips[seat] == 0 for seat in rivals):
        return "pass"  # It will not get past that rival, who has to take it.

    # Short of chips, choose a fair card now rather than be forced to take a bad one.
    held = {card for seat in rivals for card in view.cards[seat]}
    dead_end = view.card - 1 in held and view.card + 1 in held
    lasts = view.pot >= min(LASTING_POT, view.cards_left)
    if chips <= FEW_CHIPS and lasts and not dead_end and cost - hope(view) <= AVERAGE_CARD:
        return "take"
    return "pass"


def fits(card: int, hand: list[int]) -> bool:
    return card - 1 in hand or card + 1 in hand


def will_return(view: View, rivals: list[int]) -> bool:
    """Whether a card that suits us can go round once more, to collect a chip from each rival."""
    tempting = view.card - (view.pot + view.players) <= AVERAGE_CARD - 5
    return not tempting and all(
        view.chips[seat] > 0 and not fits(view.card, view.cards[seat]) for seat in rivals
    )


def hope(view: View) -> float:
    """The points that we may get back, if the one card between this and a run of ours comes."""
    hand, unseen = view.cards[view.seat], view.unseen
    chance = view.cards_left / len(unseen) if unseen else 0
    return sum(
        chance * max(view.card, view.card + 2 * step) / 2  # A rival may get that card first.
        for step in (-1, 1)
        if view.card + step in unseen and view.card + 2 * step in hand
    )
