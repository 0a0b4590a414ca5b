"""A Menorah Game bot to start from. Collect a candle of each of eight colours: score the most."""

from games.menorah import View


def act(view: View) -> str:
    """Called when you have a choice. Return one of view.legal_actions.

    view.phase             "turn", "candle", "auction" or "soldier"
    view.tile              the tile at stake, such as "red4", with .colour and .value
    view.bid               the high bid in an auction
    view.coins[view.seat]  your coins
    view.tiles[view.seat]  your tiles (other seats' are there too)
    view.piles             the discard piles by seat, top last
    """
    tile = view.tile
    if tile is None:
        return "flip"  # Or take a pile's top tile: "fetch 1 coins", "fetch 1 soldier6".
    if view.phase == "soldier":
        return view.legal_actions[0]  # "pay coins", or a tile: "pay red6".

    colours = {held.colour for held in view.tiles[view.seat]}
    wanted = tile.colour == "gold" or tile.colour not in colours

    # Ideas, from easy to hard. What you print() goes to your own log.
    # 1. "auction 3" may win a candle for less than its value, or earn you a rival's bid.
    # 2. Keep a few coins for the soldiers, or they will take your candles.
    # 3. Nobody can outbid an opening that is as high as the richest rival's coins.
    if view.phase == "candle":
        return "buy" if wanted and "buy" in view.legal_actions else "discard"
    if wanted and view.bid + 1 < tile.value:
        return f"bid {view.bid + 1}"
    return "pass"
