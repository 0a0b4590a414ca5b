"""Follows the advice of the designer of The Menorah Game."""

from games.menorah import PLACES, Tile, View, places, score

LOW, HIGH = 3, 7  # Buy candles up to LOW, discard those from HIGH, auction the rest.
RESERVE = 4  # Coins to keep for a soldier.
THIN_DECK = 3  # Fetch to dodge soldiers once one tile in so many is a soldier.


def act(view: View) -> str:
    if view.tile is None:
        return flip_or_fetch(view)
    if view.phase == "soldier":
        return min(view.legal_actions, key=lambda action: loss(view, action, view.tile))
    if view.phase == "candle":
        return buy_auction_or_discard(view, view.tile)
    return bid_or_pass(view, view.tile)


def gain(view: View, seat: int, tile: Tile) -> int:
    """The value that a candle adds to a seat's menorah. Basic scoring counts only new places."""
    before, after = places(view.tiles[seat]), places([*view.tiles[seat], tile])
    if view.options["scoring"] == "basic":
        return max(tile.value, 5) * (len(after) - len(before))
    return sum(held.value for held in after) - sum(held.value for held in before)


def completes(view: View, seat: int, tile: Tile) -> bool:
    return len(places([*view.tiles[seat], tile])) == PLACES


def wins(view: View, tile: Tile, price: int) -> bool:
    """Whether getting this candle ends the game with us ahead."""
    if not completes(view, view.seat, tile):
        return False
    scoring = view.options["scoring"]
    ours = score([*view.tiles[view.seat], tile], view.coins[view.seat] - price, scoring)
    return all(ours > score(view.tiles[seat], view.coins[seat], scoring) for seat in rivals(view))


def rivals(view: View) -> list[int]:
    return [seat for seat in range(view.players) if seat != view.seat]


def spare_tiles(view: View) -> list[Tile]:
    spare = view.tiles[view.seat].copy()
    for tile in places(spare):
        spare.remove(tile)
    return spare


def soldiers_left(view: View) -> int:
    return sum(tile.colour == "soldier" for tile in view.unseen)


def budget(view: View, tile: Tile) -> int:
    """The coins that we can spend on a candle, and still pay a soldier. Gold is worth the risk."""
    covered = tile.colour == "gold" or any(spare.value >= RESERVE for spare in spare_tiles(view))
    return view.coins[view.seat] - (0 if covered or not soldiers_left(view) else RESERVE)


def loss(view: View, action: str, tile: Tile | None) -> float:
    """What a payment costs us: least a spare tile, then coins, most a candle in use."""
    means = action.split()[-1]
    if means == "coins" and tile:
        return tile.value
    return Tile(means).value * (0.3 if means in spare_tiles(view) else 2)


def flip_or_fetch(view: View) -> str:
    dodging = soldiers_left(view) * THIN_DECK >= view.tiles_left
    best, best_profit = "flip", -2.0 if dodging else 1.0
    for action in view.legal_actions[1:]:
        tile = view.piles[int(action.split()[1])][-1]
        with_coins = action.endswith("coins")
        # Fetching only brings the tile to the table: it still has to be bought.
        price = tile.value * (2 if with_coins else 1)
        profit = tile.value // 2 - loss(view, action, tile)
        if price <= view.coins[view.seat] and (with_coins or loss(view, action, tile) < tile.value):
            if wins(view, tile, price):
                return action
            profit = max(profit, gain(view, view.seat, tile) - loss(view, action, tile) - 2)
        if profit > best_profit:
            best, best_profit = action, profit
    return best


def buy_auction_or_discard(view: View, tile: Tile) -> str:
    coins, worth = view.coins[view.seat], gain(view, view.seat, tile)
    can_buy = "buy" in view.legal_actions
    # Only rivals who lack the colour are likely to bid, and none can bid more than it has.
    bidders = [seat for seat in rivals(view) if gain(view, seat, tile) > tile.value // 2]
    safe_opening = max([1, *(view.coins[seat] for seat in bidders)])
    if can_buy and wins(view, tile, tile.value):
        return "buy"
    if any(completes(view, seat, tile) for seat in rivals(view)):
        if safe_opening <= min(coins, tile.value):
            return f"auction {safe_opening}"
        return "buy" if can_buy and (tile.value < HIGH or tile.colour == "gold") else "discard"

    opening = min(safe_opening, tile.value // 2 + 1)
    if worth <= opening or opening > budget(view, tile):
        return "discard"
    if opening == safe_opening:
        return f"auction {opening}"
    if can_buy and (tile.value <= LOW or tile.colour == "gold"):
        return "buy"
    basic = view.options["scoring"] == "basic"
    return "discard" if basic and HIGH <= tile.value < 9 else f"auction {opening}"


def bid_or_pass(view: View, tile: Tile) -> str:
    bid = view.bid + 1
    if wins(view, tile, bid) or bid <= min(gain(view, view.seat, tile) - 1, budget(view, tile)):
        return f"bid {bid}"
    return "pass"
