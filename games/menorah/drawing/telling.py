"""Moves and scores in words, and the buttons that make the moves."""

from games.drawing import Button, Moment, counted, who
from games.menorah.scoring import FULL_BONUS, PLACES, places
from games.menorah.tiles import Tile
from games.menorah.view import View


def words(view: View, before: View) -> str:
    move = view.history[-1]
    name, tile = who(move.seat), _named(move.tile)
    match move.action.split():
        case ["flip"]:
            told = f"{name} turns up {tile}"
        case ["fetch", owner, means]:
            pile = "its own pile" if int(owner) == move.seat else f"the pile of {who(int(owner))}"
            told = f"{name} fetches {tile} from {pile}, paying {_means(means, move.tile)}"
        case ["buy"]:
            told = f"{name} buys {tile}"
        case ["discard"]:
            told = f"{name} discards {tile} for {counted(move.tile.value // 2, 'coin')}"
        case ["pay", means]:
            told = f"{name} pays off {tile} with {_means(means, move.tile)}"
        case ["auction", amount]:
            told = f"{name} auctions {tile}, opening at {amount}"
        case ["bid", amount]:
            told = f"{name} bids {amount}"
        case _:
            told = f"{name} passes"
    if sold := sale(view, before):
        told += f". Sold: {tile} to {who(sold[0])} for {sold[1]}"
    if view.tiles_left > before.tiles_left:
        told += ". The piles are shuffled into a new deck"
    return told


def sale(view: View, before: View) -> tuple[int, int] | None:
    """The buyer and the price, if the move has closed an auction."""
    if before.bidder is None or view.phase == "auction":
        return None
    action = view.history[-1].action
    return (
        (before.bidder, before.bid) if action == "pass" else (before.seat, int(action.split()[1]))
    )


def round_score(end: Moment[View], seat: int) -> dict[str, int]:
    """What the round's score is made of."""
    lit = places(end.view.tiles[seat])
    if end.view.options["scoring"] == "basic":
        return {"Places lit": len(lit)}
    candles = sum(tile.value for tile in lit)
    bonus = FULL_BONUS if len(lit) == PLACES else 0
    coins = end.scores[seat] - end.view.totals[seat] - candles - bonus
    return {"Candles": candles, "Coins that count": coins, "Full menorah": bonus}


def button(view: View, action: str) -> Button:
    match action.split(), view.tile:
        case ["fetch", owner, means], _:
            top = view.piles[int(owner)][-1]
            return Button(action, _means(means, top), f"Fetch {_named(top)} (seat {owner}) with")
        case ["auction", amount], _:
            return Button(action, amount, "Auction it, opening at")
        case ["bid", amount], _:
            return Button(action, amount, "Bid")
        case ["pay", means], Tile() as soldier:
            return Button(action, _means(means, soldier), "Pay the soldier")
        case ["buy"], Tile() as candle:
            return Button(action, f"Buy for {candle.value}")
        case ["discard"], Tile() as candle:
            return Button(action, f"Discard, and get {candle.value // 2}")
        case ["flip"], _:
            return Button(action, "Turn up a tile")
        case _:
            return Button(action, "Pass")


def _named(tile: Tile) -> str:
    return f"{tile.colour} {tile.value}"


def _means(means: str, price: Tile) -> str:
    if means == "all":
        return "every coin left"
    return counted(price.value, "coin") if means == "coins" else _named(Tile(means))
