"""Monte Carlo search: imagine some decks, try both actions on each, and play the better one."""

from games.no_thanks import State, View, added_points

SAMPLES = 10  # Imagined decks per decision. More is stronger, and slower.
CARDS_AHEAD = 4  # How far each playout looks.
CHIP_BONUS = 1.0  # What a chip is worth beyond its point, while many cards are still to come.


def act(view: View) -> str:
    if view.pot < added_points(view.card, view.cards[view.seat]) // 4:
        return "pass"  # Not a close call, so save the time.

    loss = dict.fromkeys(view.legal_actions, 0.0)
    for _ in range(SAMPLES):
        world = view.sample()
        for action in view.legal_actions:
            # Both actions meet the same deck, so the luck of the deck cancels out.
            state = world.copy()
            state.apply(action)
            play_on(state)
            loss[action] += shortfall(state, view.seat)
    return min(loss, key=lambda action: loss[action])


def play_on(state: State) -> None:
    """Let every seat follow a quick rule of thumb for a few cards."""
    stop, this_round = len(state.deck) - CARDS_AHEAD, state.round
    while len(state.deck) > stop and not state.is_over and state.round == this_round:
        cost = added_points(state.card, state.cards[state.seat])
        take = state.chips[state.seat] == 0 or state.pot >= 0.45 * cost
        state.step("take" if take else "pass")  # step() is apply() without the check.


def shortfall(state: State, seat: int) -> float:
    """How far `seat` is behind the average, counting the chips that it will need later."""
    bonus = CHIP_BONUS * min(1, len(state.deck) / 10)
    outlook = [
        score - bonus * min(chips, 20)
        for score, chips in zip(state.scores(), state.chips, strict=True)
    ]
    return outlook[seat] - sum(outlook) / state.players
