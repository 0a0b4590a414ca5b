"""Monte Carlo search: imagine some decks, try a few actions on each, and play the best one."""

from games.menorah import State, View, places

SAMPLES = 4  # Imagined decks per decision. More is stronger, and slower.
TURNS_AHEAD = 1  # How far each playout looks: 1 is to the end of this turn.
PLACE_BONUS = 1  # What a filled place is worth beyond its candle's value.
ENOUGH_COINS = 16  # Further coins count half: unspent, they may not score.


def act(view: View) -> str:
    gain = dict.fromkeys(shortlist(view), 0.0)
    for _ in range(SAMPLES):
        world = view.sample()
        for action in gain:
            # All actions meet the same deck, so the luck of the deck cancels out.
            state = world.copy()
            state.apply(action)
            play_on(state, view)
            gain[action] += lead(state, view.seat)
    return max(gain, key=lambda action: gain[action])


def shortlist(view: View) -> list[str]:
    """There is no time to try every amount, nor every way to pay for a fetch."""
    if view.tile is None:
        tops = [f"fetch {seat} coins" for seat in range(view.players)]
        wanted = ["flip", *tops]
    elif view.phase == "soldier":
        return view.legal_actions[:3]
    else:
        amounts = {1, view.tile.value // 2, view.tile.value - 1}
        wanted = ["buy", "discard", "pass", f"bid {view.bid + 1}"]
        wanted += [f"auction {amount}" for amount in amounts]
    return [action for action in view.legal_actions if action in wanted]


def play_on(state: State, view: View) -> None:
    """Let every seat follow a quick rule of thumb."""
    stop = view.turns + TURNS_AHEAD
    while state.turns < stop and not state.is_over and state.round == view.round:
        tile, coins = state.tile, state.coins[state.seat]
        action = state.stand_in()  # Flip, discard, pass, or pay a soldier.
        if tile and all(held.colour != tile.colour for held in state.tiles[state.seat]):
            if state.phase == "candle" and tile.value <= coins:
                action = "buy"
            elif state.phase == "auction" and state.bid + 1 < min(tile.value, coins + 1):
                action = f"bid {state.bid + 1}"
        state.step(action)  # step() is apply() without the check.


def lead(state: State, seat: int) -> float:
    """How far `seat` is ahead of the average. Until the end, coins and places are both hope."""
    if state.is_over:
        return 100 if state.ranks()[seat] == 1 else -100
    outlook = []
    for total, tiles, coins in zip(state.totals, state.tiles, state.coins, strict=True):
        menorah = places(tiles)
        purse = (coins + min(coins, ENOUGH_COINS)) / 2
        if state.options["scoring"] == "basic":
            outlook.append((5 + PLACE_BONUS) * (total + len(menorah)) + purse)
        else:
            outlook.append(total + sum(tile.value + PLACE_BONUS for tile in menorah) + purse)
    return outlook[seat] - sum(outlook) / state.players
