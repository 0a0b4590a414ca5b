"""What the Menorah master's network is told. Changing any of it calls for new weights.

The first rows are the expert's inputs, so that training can seat the expert at the same speed.
"""

import numpy as np

from games.menorah import PLACES

from .positions import (
    BEST,
    BEST_SPARE,
    COLOUR,
    FILLED,
    GOLD,
    LOSES,
    PAYS,
    SOLDIER,
    SPARES,
    VALUE,
    WORTH,
    Array,
    Positions,
)

_VALUE = VALUE.astype(np.float32)
_OF_COLOUR = (np.arange(11)[:, None] == COLOUR).astype(np.float32)
_OPENINGS = np.arange(1, 11)[:, None]
_RAISES = np.array([1, 2, 3, 4, 5, 7])[:, None]


def observe(at: Positions) -> tuple[Array, Array]:
    """The network's inputs, and which of its slots may be played. Seats count from the mover."""
    players, count = at.players, len(at.seat)
    columns = np.arange(count)
    seats = (at.seat + np.arange(players)[:, None]) % players
    order = seats * count + columns
    hands = at.hands.reshape(len(at.hands), -1).take(order, axis=1)
    best = hands[BEST:PAYS].astype(np.float32)
    filled, worth = hands[FILLED].astype(np.float32), hands[WORTH].astype(np.float32)
    coins, totals, tops = at.coins.take(order), at.totals.take(order), at.tops().take(order)
    bids, passes, overbid = at.habits.reshape(3, -1).take(order, axis=1)
    value, colour, bid, left = _VALUE[at.tile], COLOUR[at.tile], at.bid, at.left.astype(np.float32)
    in_auction, is_soldier, is_candle = bid > 0, colour == SOLDIER, colour < SOLDIER
    colours_left = _OF_COLOUR @ at.in_deck.astype(np.float32)
    each = 1 / np.maximum(left, 1)
    cells = np.arange(order.size).reshape(order.shape)

    def gain_from(tiles: Array) -> tuple[Array, Array]:
        """What a tile adds to each seat's menorah, and whether it fills a place."""
        has, is_a_candle = best.take(COLOUR[tiles] * order.size + cells), COLOUR[tiles] < SOLDIER
        return np.maximum(_VALUE[tiles] - has, 0) * is_a_candle, (has == 0) & is_a_candle

    def own(row: int, price: Array) -> Array:
        found: Array = hands.take((row + price.astype(int)) * order.size + columns)
        return found

    scores = at.score(totals, filled, worth, coins)
    to_beat = np.vstack([scores[1:].max(axis=0), *[scores[0]] * (players - 1)])
    gain, fills = gain_from(at.tile)
    last_place = filled == PLACES - 1
    price = np.where(in_auction, bid + 1, value)
    bought = at.score(totals, filled + fills, worth + gain, coins - price)
    top_value = _VALUE[tops]
    top_gain, top_fills = gain_from(tops[:, None])  # By pile, and by who would fetch.
    useless = ((best > 0) * colours_left[:, None]).sum(axis=0) + colours_left[SOLDIER]
    usual = _rows(
        gain,
        fills,
        fills & last_place,
        (bought - to_beat).clip(-8, 8) * (fills & last_place),
        np.minimum(coins, 30),
        np.minimum(coins, 7),
        (coins - worth // 2).clip(-10, 10),
        (coins - bid).clip(-1, 4) * in_auction,
        filled,
        last_place,
        worth,
        scores - scores[0],
        hands[BEST_SPARE],
        hands[SPARES],
        1 - useless * each,
        seats == at.active,
        seats == at.bidder,
        bids / (2 + bids + passes),
        overbid,
        top_value,
        top_gain[:, 0],
        top_fills[:, 0],
        top_fills[:, 0] & last_place[0],
        12 - own(LOSES, top_value) * (tops > 0) - 12 * (tops == 0),
    )
    gains_left = np.maximum(VALUE[:, None, None] - hands[BEST:PAYS][COLOUR], 0)
    gains_left *= (at.in_deck * (COLOUR < SOLDIER)[:, None])[:, None]
    finishes = (top_fills & last_place & (coins >= top_value[:, None])).any(axis=0)
    leader = scores.max(axis=0)
    more = _rows(
        at.is_master.take(order),
        gains_left.sum(axis=0, dtype=np.int16) * each,
        (bought - scores) * is_candle,
        (coins - price).clip(-3, 3) * (at.tile > 0),
        (leader - scores) / np.sqrt(PLACES + 1 - filled.max(axis=0)),
        (best[4:PLACES] == 0).sum(axis=0, dtype=np.int8),  # The expensive colours that it lacks.
        filled - (best > 0).sum(axis=0, dtype=np.int8),  # Its gold.
        top_gain.max(axis=0),
        (top_fills * (12 - top_value[:, None])).max(axis=0),
        finishes,
        top_gain[:, 1:].max(axis=1),
        hands[LOSES + 4] * (coins < 4),
        hands[LOSES + 6] * (coins < 6),
        np.minimum(at.heights.take(order), 4),
    )
    richest = at.richest_to_bid()
    means = own(PAYS, value)
    features = np.vstack(
        [
            at.tile == 0,
            is_candle & ~in_auction,
            in_auction,
            is_soldier,
            at.is_basic,
            np.full(count, players),
            value,
            value // 2,
            colour == GOLD,
            colours_left.take(colour * count + columns),
            bid,
            (gain[0] - bid) * in_auction,
            np.minimum(richest, 12),
            left,
            at.turns,
            colours_left[SOLDIER],
            colours_left[SOLDIER] * each,
            colours_left[GOLD] * each,
            np.maximum(at.heights - 1, 0).sum(axis=0),
            own(LOSES, np.where(at.tile, value, 6)),
            scores[0] - to_beat[0],
            filled[1:].max(axis=0),
            gain[1:].max(axis=0),
            _first_and_last(usual),
            _first_and_last(more),
            (scores[0] - to_beat[0]).clip(-5, 5),
            (richest - bid).clip(-1, 3) * in_auction,
            (coins[0] - richest).clip(-3, 3),
            np.minimum(left, 4),
            value % 2,
        ],
        dtype=np.float32,
    )

    allowed = np.zeros((32, count), bool)
    is_turn, opens, purse = at.tile == 0, is_candle & ~in_auction, coins[0]
    allowed[0] = is_turn
    allowed[1 : 1 + players] = is_turn & (tops > 0) & (purse >= top_value)
    allowed[5 : 5 + players] = is_turn & (tops > 0) & (own(PAYS, top_value) > 0)
    allowed[9] = is_soldier & ((purse >= value) | (means == 0))
    allowed[10] = is_soldier & (means > 0)
    allowed[11], allowed[12] = opens & (purse >= value), opens
    allowed[13] = opens & (richest >= 1) & (purse >= richest)
    allowed[14:24] = opens & (purse >= _OPENINGS)
    allowed[24], allowed[25] = in_auction, in_auction & (richest > bid) & (purse >= richest)
    allowed[26:] = in_auction & (purse >= bid + _RAISES) & ((richest > bid + 1) | (_RAISES == 1))
    return features, allowed


def _rows(*by_seat: Array) -> Array:
    return np.stack(by_seat, axis=1, dtype=np.float32)


def _first_and_last(seats: Array) -> Array:
    """A fixed number of rows for any table: the seat before the mover always comes last."""
    return np.vstack([seats[0], seats[1], seats[len(seats) // 2] * (len(seats) > 3), seats[-1]])
