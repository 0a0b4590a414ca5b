"""The Menorah Game in numbers."""

from collections.abc import Iterable
from typing import get_args

from games.encoding import Encoding, seats_from
from games.menorah.scoring import PLACES, places, score
from games.menorah.state import MAX_TURNS, STARTING_COINS
from games.menorah.tiles import COLOURS, TILES, Tile
from games.menorah.view import Phase, View

__all__ = ["MOST_BID", "MenorahEncoding"]

MOST_BID = 100
"""Coins have no limit, but no tile is worth nearly so many. Higher bids have no number."""

_KINDS = {tile: index for index, tile in enumerate(dict.fromkeys(TILES))}
_COLOURS = (*COLOURS, "gold", "soldier")


class MenorahEncoding(Encoding):
    def list_actions(self) -> list[str]:
        means, amounts = ["coins", *_KINDS], range(1, MOST_BID + 1)
        return [
            *("flip", "buy", "discard", "pass", "pay all"),
            *(f"pay {way}" for way in means),
            *(f"{verb} {amount}" for verb in ("auction", "bid") for amount in amounts),
            *(f"fetch +{after} {way}" for after in range(self.players) for way in means),
        ]

    def name_of(self, view: View, action: str) -> str:
        """Piles are counted from the seat's own, as in the features."""
        if not action.startswith("fetch"):
            return action
        _, owner, way = action.split()
        return f"fetch +{(int(owner) - view.seat) % view.players} {way}"

    def features(self, view: View) -> list[float]:
        offered = [view.tile] if view.tile else []
        numbers: list[float] = [
            *(view.phase == phase for phase in get_args(Phase)),
            view.bid / STARTING_COINS,
            view.tiles_left / len(TILES),
            view.turns / MAX_TURNS,
            view.round / view.players,
            *_values(offered),
            *_counts(view.unseen),
        ]
        for seat in seats_from(view):
            tiles, coins, pile = view.tiles[seat], view.coins[seat], view.piles[seat]
            now, then = (
                score(held, coins, view.options["scoring"]) for held in (tiles, tiles + offered)
            )
            numbers += [
                seat == view.active,
                seat == view.bidder,
                coins / STARTING_COINS,
                len(places(tiles)) / PLACES,
                now / 50,
                (then - now) / 10,
                (view.totals[seat] - min(view.totals)) / 50,
                len(pile) / 10,
                *_values(tiles),
                *_values(pile[-1:]),
                *_values(pile[-2:-1]),
                *_counts(tiles),
            ]
        return numbers


def _values(tiles: Iterable[Tile]) -> list[float]:
    """By colour, the best value."""
    best = dict.fromkeys(_COLOURS, 0.0)
    for tile in tiles:
        best[tile.colour] = max(best[tile.colour], tile.value / 10)
    return list(best.values())


def _counts(tiles: Iterable[Tile]) -> list[float]:
    counts = [0.0] * len(_KINDS)
    for tile in tiles:
        counts[_KINDS[tile]] += 1
    return counts
