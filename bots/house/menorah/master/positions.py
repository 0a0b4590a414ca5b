"""Many rounds of The Menorah Game at once, a column for each. A test holds it against the rules."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from games.menorah import COLOURS, PLACES, TILES, Tile, View
from games.menorah.state import MAX_TURNS

Array = NDArray[Any]

# Tiles are numbered from 1, by value. 0 is no tile, and as a payment it is coins.
KINDS = sorted(set(TILES), key=lambda tile: (tile.value, tile))
NUMBER = {tile: number for number, tile in enumerate(KINDS, 1)}
GOLD, SOLDIER = 8, 9
VALUE = np.array([0, *(tile.value for tile in KINDS)], np.int8)
COLOUR = np.array([10, *((*COLOURS, "gold", "soldier").index(tile.colour) for tile in KINDS)])
_BY_COLOUR = np.array([np.resize(np.flatnonzero(colour == COLOUR), 5) for colour in range(PLACES)])
_GOLDS = np.flatnonzero(COLOUR == GOLD)
_FIRST_WORTH = np.searchsorted(VALUE, range(11))

# A move is a verb, a number (an amount or a pile) and the tile that pays.
VERBS = ("flip", "fetch", "pay", "buy", "discard", "auction", "pass", "bid")
FLIP, FETCH, PAY, BUY, DISCARD, AUCTION, PASS, BID = range(8)
# The network's slots are the expert's. Piles count from the mover's, and bids by their raise.
_SLOT_VERB = np.repeat(range(8), [1, 8, 2, 1, 1, 11, 1, 7])
_SLOT_NUMBER = np.array([0, *range(4), *range(4), 0, 0, 0, 0, *range(11), 0, 0, 1, 2, 3, 4, 5, 7])
_WITH_TILE = np.isin(range(32), [5, 6, 7, 8, 10])

# The rows of `hands`. The last ones say, for each price, which tile pays it and what that loses.
FILLED, WORTH, BEST_SPARE, SPARES, BEST, PAYS, LOSES = 0, 1, 2, 3, 4, 15, 26
_NO_PAYMENT = 12


class Positions:
    """Arrays by seat have a row for each."""

    def __init__(self, views: Sequence[View]) -> None:
        def column(values: list[Any], kind: type = np.float32) -> Array:
            return np.array(values, kind).T.copy()

        self.players = players = views[0].players
        self.seat = column([view.to_move for view in views], np.int64)
        self.active = column([view.active for view in views], np.int64)
        self.bidder = column([view.bidder if view.bid else -1 for view in views], np.int64)
        self.tile = column([NUMBER[view.tile] if view.tile else 0 for view in views], np.int64)
        self.bid = column([view.bid for view in views])
        self.turns = column([view.turns for view in views])
        self.coins = column([view.coins for view in views])
        self.is_basic = column([view.options["scoring"] == "basic" for view in views], bool)
        # Earlier rounds of a series only change how to play the last one.
        self.totals = column([view.totals for view in views])
        self.totals *= [view.round == players - 1 for view in views]
        self.held = column([list(map(_counts, view.tiles)) for view in views], np.int8)
        self.piles = column([list(map(_stack, view.piles)) for view in views], np.int8)
        """From row 1 up, so that an empty pile's top is no tile."""
        self.heights = column([list(map(len, view.piles)) for view in views], np.int64)
        unseen = [view.unseen for view in views]
        self.deck = column([_stack(tiles) for tiles in unseen], np.int8)
        self.in_deck = column([_counts(tiles) for tiles in unseen], np.int8)
        self.left = column([view.tiles_left for view in views], np.int64)
        self.habits = column([_habits(view) for view in views])
        self.hands = _study(self.held.reshape(len(VALUE), -1)).reshape(-1, players, len(views))
        self.is_over = np.zeros(len(views), bool)
        self.is_master = np.zeros((players, len(views)), bool)
        """The seats that the network is told it plays itself."""

    def deal(self, rng: np.random.Generator) -> Self:
        """Shuffle each deck. The tile to turn next is in row `left`."""
        row = np.arange(len(self.deck))[:, None]
        lots = rng.random(self.deck.shape) + (row > self.left) - (row == 0)
        self.deck = np.take_along_axis(self.deck, lots.argsort(axis=0), axis=0)
        return self

    @property
    def progress(self) -> Array:
        return self.turns

    def merits(self) -> Array:
        """Scores as they stand. A place counts 5 in basic scoring, to be on the same scale."""
        return self.score(self.totals, self.hands[FILLED], self.hands[WORTH], self.coins)

    def score(self, totals: Array, filled: Array, worth: Array, coins: Array) -> Array:
        advanced = totals + worth + np.minimum(coins, worth // 2) + np.int8(5) * (filled == PLACES)
        scores: Array = np.where(self.is_basic, 5 * (totals + filled), advanced)
        return scores

    def tops(self) -> Array:
        """By seat, the top of its pile."""
        size = self.heights.size
        cells = np.arange(size).reshape(self.players, -1)
        tops: Array = self.piles.take(self.heights * size + cells)
        return tops

    def richest_to_bid(self) -> Array:
        """The most coins held by a seat that would decide after the mover in an auction."""
        after = (np.arange(self.players)[:, None] - self.seat - 1) % self.players
        richest: Array = (self.coins * (after < (self.active - self.seat - 1) % self.players)).max(
            0
        )
        return richest

    def moves(self, slots: Array) -> Array:
        columns, verb, number = np.arange(len(slots)), _SLOT_VERB[slots], _SLOT_NUMBER[slots]
        pile = (self.seat + number) % self.players
        price = VALUE[np.where(verb == FETCH, self.tops()[pile, columns], self.tile)]
        means = self.hands[PAYS + price, self.seat, columns] * _WITH_TILE[slots]
        amount = np.where(number, number + self.bid, self.richest_to_bid())
        is_offer = (verb == AUCTION) | (verb == BID)
        number = np.where(is_offer, amount, pile * (verb == FETCH)).astype(int)
        return np.stack([verb, number, means])

    def parse(self, action: str) -> tuple[int, ...]:
        verb, *words = action.split()
        number = int(words[0]) if words and words[0].isdigit() else 0
        return VERBS.index(verb), number, NUMBER.get(words[-1], 0) if words else 0  # type: ignore[call-overload]

    def spell(self, move: Sequence[int]) -> str:
        verb, number, tile = move
        means = KINDS[tile - 1] if tile else "coins"
        words = {FETCH: f" {number} {means}", PAY: f" {means}", AUCTION: f" {number}"}
        return VERBS[verb] + words.get(AUCTION if verb == BID else verb, "")

    def step(self, moves: Array, rng: np.random.Generator) -> None:
        verb, number, means = moves
        count, tile = len(verb), self.tile.copy()
        mover = self.seat * count + np.arange(count)
        coins, heights = self.coins.reshape(-1), self.heights.reshape(-1)
        held, piles = self.held.reshape(len(VALUE), -1), self.piles.reshape(len(self.piles), -1)

        flips = np.flatnonzero(verb == FLIP)
        self.tile[flips] = turned = self.deck[self.left[flips], flips]
        self.in_deck[turned, flips] -= 1
        self.left[flips] -= 1
        fetches = np.flatnonzero(verb == FETCH)
        pile = number[fetches] * count + fetches
        self.tile[fetches] = tile[fetches] = piles[heights[pile], pile]
        heights[pile] -= 1

        # Whoever cannot pay a soldier loses all their coins.
        value, pays = VALUE[tile], (verb == FETCH) | (verb == PAY) | (verb == BUY)
        change = value // 2 * (verb == DISCARD) - value * (pays & (means == 0))
        coins[mover] = np.maximum(coins[mover] + change, 0)
        barters = np.flatnonzero(means)
        held[means[barters], mover[barters]] -= 1
        dropped = np.where(verb == DISCARD, tile, means * (COLOUR[means] != SOLDIER))
        pile = mover[dropped > 0]
        heights[pile] += 1
        piles[heights[pile], pile] = dropped[dropped > 0]

        sold = self._auction(verb, number, mover)
        keeps = np.flatnonzero(sold | (verb == BUY) | (verb == PAY))
        keeper = np.where(sold, self.bidder, self.seat)[keeps] * count + keeps
        held[tile[keeps], keeper] += 1
        changed = np.concatenate([keeper, mover[barters]])
        self.hands.reshape(len(self.hands), -1)[:, changed] = _study(held.take(changed, axis=1))
        self._end_turns(sold | (verb == BUY) | (verb == DISCARD), verb == PAY, rng)

    def _auction(self, verb: Array, number: Array, mover: Array) -> Array:
        """Plays openings, bids and passes, and tells which auctions have ended."""
        bids, passes, overbid = self.habits.reshape(3, -1)
        passes[mover[verb == PASS]] += 1
        raises = np.flatnonzero(verb == BID)
        seats = mover[raises]
        bids[seats] += 1
        overbid[seats] += (number[raises] - VALUE[self.tile[raises]] - overbid[seats]) / bids[seats]

        offers = np.flatnonzero((verb == AUCTION) | (verb == BID))
        self.bid[offers], self.bidder[offers] = number[offers], self.seat[offers]
        self.seat = (self.seat + (verb >= AUCTION)) % self.players
        sold: Array = (verb >= AUCTION) & (self.seat == self.active)
        ended = np.flatnonzero(sold)
        bid, bidder, opener = self.bid[ended], self.bidder[ended], self.active[ended]
        self.coins[bidder, ended] -= bid
        self.coins[opener, ended] += bid * (bidder != opener)
        return sold

    def _end_turns(self, ends: Array, paid_soldier: Array, rng: np.random.Generator) -> None:
        self.tile[ends | paid_soldier], self.bid[ends], self.bidder[ends] = 0, 0, -1
        self.turns += ends
        self.is_over = (self.hands[FILLED] == PLACES).any(axis=0) | (self.turns == MAX_TURNS)
        self.active = (self.active + ends) % self.players
        self.seat = np.where(ends, self.active, self.seat)
        for game in np.flatnonzero((self.left == 0) & (self.tile == 0) & ~self.is_over):
            piles, heights = self.piles[..., game], self.heights[:, game]
            buried = np.concatenate([piles[1:top, seat] for seat, top in enumerate(heights)])
            self.is_over[game] = not len(buried)
            piles[1] = piles[heights, range(self.players)]
            np.minimum(heights, 1, out=heights)
            self.deck[1 : len(buried) + 1, game] = rng.permutation(buried)
            self.in_deck[:, game] = np.bincount(buried, minlength=len(VALUE))
            self.left[game] = len(buried)


def _study(held: Array) -> Array:
    """The rows of `hands`, from how many of each tile a hand has."""
    value, number = VALUE[:, None], np.arange(len(VALUE), dtype=np.int16)[:, None]
    best = np.zeros((11, held.shape[1]), np.int8)
    best[:PLACES] = (held * value)[_BY_COLOUR].max(axis=1)
    in_use = (value == best[COLOUR]) | (COLOUR == GOLD)[:, None]
    standing, spare = held * in_use, held * ~in_use
    # Pay with the lowest spare tile that will do, a soldier first, and else from the menorah.
    order = (2 * value + (COLOUR != SOLDIER)[:, None]).astype(np.int16) * 64 + number
    order = np.where(held > 0, order + in_use * np.int16(2048), np.int16(4096))
    first = np.minimum.accumulate(order[::-1])[::-1][_FIRST_WORTH]
    pays = first & 63
    return np.vstack(
        [
            standing.sum(axis=0, dtype=np.int8),
            (standing * value).sum(axis=0, dtype=np.int8),
            ((spare > 0) * value).max(axis=0),
            spare[_FIRST_WORTH[4] :].sum(axis=0, dtype=np.int8),
            best,
            pays,
            np.where(pays, VALUE[pays] * (first >= 2048), _NO_PAYMENT),
        ],
        dtype=np.int8,
    )


def _counts(tiles: list[Tile]) -> list[int]:
    counts = [0] * len(VALUE)
    for tile in tiles:
        counts[NUMBER[tile]] += 1
    return counts


def _stack(tiles: list[Tile]) -> list[int]:
    return [0, *map(NUMBER.__getitem__, tiles), *[0] * (len(TILES) - len(tiles))]


def _habits(view: View) -> list[list[float]]:
    """By seat, its bids, its passes, and how far above a candle's value it has bid on average."""
    habits = [[0.0, 0.0, 0.0] for _ in range(view.players)]
    for move in view.history:
        its = habits[move.seat]
        if move.action == "pass":
            its[1] += 1
        elif move.action.startswith("bid"):
            its[0] += 1
            its[2] += (int(move.action[4:]) - move.tile.value - its[2]) / its[0]
    return habits
