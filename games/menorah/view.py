"""What a seat sees of The Menorah Game."""

from collections import Counter
from itertools import chain
from typing import TYPE_CHECKING, Literal

import games
from games.menorah.tiles import TILES, Tile

if TYPE_CHECKING:
    from games.menorah.state import State

__all__ = ["Move", "Phase", "View"]

Phase = Literal["turn", "candle", "auction", "soldier"]

# Each tile, with the number of its twins that come before it.
_BOX = [(tile, TILES[:index].count(tile)) for index, tile in enumerate(TILES)]


class Move(games.Move, frozen=True, gc=False):
    tile: Tile
    """The tile that the move turned up, fetched or decided on."""


class View(games.View):
    """Everything but the order of the deck."""

    _pieces = TILES  # for games.wire

    history: list[Move]
    """Every move of this game so far, forced ones and earlier rounds too."""
    phase: Phase
    """The kind of decision: "turn", "candle", "auction" or "soldier"."""
    active: int
    """Whose turn it is. In an auction, the seat that opened it."""
    tile: Tile | None
    """The candle or soldier being decided on. None in phase "turn"."""
    bid: int
    """The high bid, at first the opening. 0 outside an auction."""
    bidder: int | None
    """The seat that made the high bid. None outside an auction."""
    coins: list[int]
    """Coins by seat."""
    tiles: list[list[Tile]]
    """By seat, all tiles held, on the menorah or not, oldest first."""
    piles: list[list[Tile]]
    """Discard piles by seat, with the top tile last."""
    tiles_left: int
    """How many tiles are in the deck."""
    totals: list[int]
    """By seat, the sum of the scores of earlier rounds of a series."""
    spent: list[Tile]
    """Soldiers that were used to pay, and so have left the game."""
    turns: int
    """Turns finished in this round, over all seats. The round ends at 200."""

    @property
    def unseen(self) -> list[Tile]:
        """The tiles in the deck, in the fixed order of `TILES`."""
        seen = Counter(chain(*self.tiles, *self.piles, self.spent, [self.tile]))
        return [tile for tile, copy in _BOX if seen.get(tile, 0) <= copy]

    def sample(self, rng: games.RandomSource | None = None) -> "State":
        """A whole game that agrees with this view, with the deck in a fresh order."""
        from games.menorah.state import State  # The state builds views, so it imports this module.

        state = State.resumed(self, rng)
        state.phase = self.phase
        state.active = self.active
        state.tile = self.tile
        state.bid = self.bid
        state.bidder = self.bidder
        state.coins = self.coins.copy()
        state.tiles = [held.copy() for held in self.tiles]
        state.piles = [pile.copy() for pile in self.piles]
        state.totals = self.totals.copy()
        state.spent = self.spent.copy()
        state.turns = self.turns
        state.deck = games.shuffled(self.unseen, rng)
        state.reshuffles = 0
        return state
