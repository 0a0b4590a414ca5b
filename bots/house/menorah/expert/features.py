"""What the Menorah expert's network is told. Changing any of it calls for new weights."""

from functools import lru_cache

from games.menorah import COLOURS, PLACES, Tile, View, places

# The network's outputs. Piles are counted from our own, and a bid by how much it raises.
FLIP, FETCH_WITH_COINS, FETCH_WITH_TILE = 0, 1, 5
PAY_COINS, PAY_TILE = 9, 10
BUY, DISCARD, OPEN_UNBEATABLY, OPEN_AT = 11, 12, 13, 14
PASS, BID_UNBEATABLY, RAISE_BY = 24, 25, 26
SLOTS = 32
_OPENINGS = [(OPEN_AT + amount - 1, f"auction {amount}") for amount in range(1, 11)]
_RAISES = (1, 2, 3, 4, 5, 7)

_NO_SEAT = [0.0] * 24
_NO_PILE = [0.0] * 5


class Hand:
    """What follows from one player's tiles."""

    def __init__(self, tiles: tuple[Tile, ...]) -> None:
        menorah = places(tiles)
        self.best = {tile.colour: tile.value for tile in menorah if tile.colour != "gold"}
        self.filled = len(menorah)
        self.value = sum([tile.value for tile in menorah])
        spare = list(tiles)
        for tile in menorah:
            spare.remove(tile)
        self.best_spare = max([tile.value for tile in spare], default=0)
        self.spares = sum([tile.value >= 4 for tile in spare])
        # Each tile with the value lost by paying with it, the best to pay with first.
        self.payments = [(0, tile) for tile in sorted(spare, key=_soldiers_first)]
        self.payments += sorted([(tile.value, tile) for tile in menorah])

    def gain(self, candle: Tile) -> tuple[int, bool]:
        """The value that a candle adds, and whether it fills a place."""
        held = self.best.get(candle.colour, 0)
        return max(0, candle.value - held), not held

    def payment(self, price: int) -> tuple[int, Tile] | None:
        return next((way for way in self.payments if way[1].value >= price), None)


def _soldiers_first(tile: Tile) -> tuple[int, bool]:
    return tile.value, tile.colour != "soldier"


_hand = lru_cache(maxsize=20_000)(Hand)


class Observer:
    """Follows one round. All that it keeps is public, so seats can share one."""

    def __init__(self, view: View) -> None:
        self.basic = view.options["scoring"] == "basic"
        # Earlier rounds of a series only change how to play the last one.
        self.totals = view.totals if view.round == view.players - 1 else [0] * view.players
        self.seen = 0
        self.bids = [0] * view.players
        self.passes = [0] * view.players
        self.overbid = [0.0] * view.players
        self.tiles_left = -1

    def consider(self, view: View) -> tuple[list[float], dict[int, str]]:
        """The network's inputs, and the action that each usable output stands for."""
        self._catch_up(view)
        tile, phase, players = view.tile, view.phase, view.players
        seats = [(view.seat + distance) % players for distance in range(players)]
        hands = [_hand(tuple(view.tiles[seat])) for seat in seats]
        scores = [
            self._score(seat, hand.filled, hand.value, view.coins[seat])
            for seat, hand in zip(seats, hands, strict=True)
        ]
        rival_best = max(scores[1:])
        rows = [
            self._seat(
                view, seat, hand, score - scores[0], rival_best if seat == view.seat else scores[0]
            )
            + self._pile(view, seat, hands[0])
            for seat, hand, score in zip(seats, hands, scores, strict=True)
        ]
        payment = hands[0].payment(tile.value if tile else 6)
        richest = self._richest_to_bid(view)
        features = [
            phase == "turn",
            phase == "candle",
            phase == "auction",
            phase == "soldier",
            self.basic,
            players,
            tile.value if tile else 0,
            tile.value // 2 if tile else 0,
            tile is not None and tile.colour == "gold",
            self.in_deck.get(tile.colour, 0) if tile else 0,
            view.bid,
            rows[0][0] - view.bid if view.bid else 0,
            min(richest, 12),
            view.tiles_left,
            view.turns,
            self.in_deck["soldier"],
            self.in_deck["soldier"] / max(1, view.tiles_left),
            self.in_deck["gold"] / max(1, view.tiles_left),
            sum([len(pile) - 1 for pile in view.piles if pile]),
            payment[0] if payment else 12,
            scores[0] - rival_best,
            max([hand.filled for hand in hands[1:]]),
            max([row[0] for row in rows[1:]]),
            *rows[0],
            *rows[1],
            *(rows[2] if players > 3 else _NO_SEAT),
            *rows[-1],
        ]
        return features, self._choices(view, seats, hands[0], richest)

    def _catch_up(self, view: View) -> None:
        for move in view.history[self.seen :]:
            if move.action == "pass":
                self.passes[move.seat] += 1
            elif move.action.startswith("bid"):
                self.bids[move.seat] += 1
                excess = int(move.action[4:]) - move.tile.value - self.overbid[move.seat]
                self.overbid[move.seat] += excess / self.bids[move.seat]
        self.seen = len(view.history)
        if view.tiles_left != self.tiles_left:
            self.tiles_left = view.tiles_left
            self.in_deck = dict.fromkeys((*COLOURS, "gold", "soldier"), 0)
            for tile in view.unseen:
                self.in_deck[tile.colour] += 1

    def _score(self, seat: int, filled: int, value: int, coins: int) -> int:
        if self.basic:
            return 5 * (self.totals[seat] + filled)
        return self.totals[seat] + value + min(coins, value // 2) + 5 * (filled == PLACES)

    def _seat(self, view: View, seat: int, hand: Hand, lead: int, to_beat: int) -> list[float]:
        tile, coins = view.tile, view.coins[seat]
        gain, fills = hand.gain(tile) if tile and view.phase != "soldier" else (0, False)
        ends = fills and hand.filled == PLACES - 1
        margin = 0
        if ends and tile:
            price = view.bid + 1 if view.bid else tile.value
            margin = self._score(seat, PLACES, hand.value + gain, coins - price) - to_beat
        useless = sum(map(self.in_deck.__getitem__, hand.best)) + self.in_deck["soldier"]
        return [
            gain,
            fills,
            ends,
            max(-8, min(8, margin)),
            min(coins, 30),
            min(coins, 7),
            max(-10, min(10, coins - hand.value // 2)),
            max(-1, min(4, coins - view.bid)) if view.bid else 0,
            hand.filled,
            hand.filled == PLACES - 1,
            hand.value,
            lead,
            hand.best_spare,
            hand.spares,
            1 - useless / max(1, view.tiles_left),
            seat == view.active,
            seat == view.bidder,
            self.bids[seat] / (2 + self.bids[seat] + self.passes[seat]),
            self.overbid[seat],
        ]

    def _pile(self, view: View, seat: int, ours: Hand) -> list[float]:
        if not view.piles[seat]:
            return _NO_PILE
        top = view.piles[seat][-1]
        gain, fills = ours.gain(top)
        payment = ours.payment(top.value)
        ends = fills and ours.filled == PLACES - 1
        return [top.value, gain, fills, ends, 12 - payment[0] if payment else 0]

    def _richest_to_bid(self, view: View) -> int:
        """The most coins held by a seat that would decide after us in an auction."""
        later = (view.active - view.seat - 1) % view.players
        seats = [(view.seat + 1 + distance) % view.players for distance in range(later)]
        return max([view.coins[seat] for seat in seats], default=0)

    def _choices(self, view: View, seats: list[int], ours: Hand, richest: int) -> dict[int, str]:
        if view.tile is None:
            wanted = [(FLIP, "flip")]
            for distance, seat in enumerate(seats):
                if pile := view.piles[seat]:
                    wanted.append((FETCH_WITH_COINS + distance, f"fetch {seat} coins"))
                    if payment := ours.payment(pile[-1].value):
                        wanted.append((FETCH_WITH_TILE + distance, f"fetch {seat} {payment[1]}"))
        elif view.phase == "soldier":
            wanted = [(PAY_COINS, "pay coins")]
            if payment := ours.payment(view.tile.value):
                wanted.append((PAY_TILE, f"pay {payment[1]}"))
        elif view.phase == "candle":
            wanted = [(BUY, "buy"), (DISCARD, "discard"), (OPEN_UNBEATABLY, f"auction {richest}")]
            wanted += _OPENINGS
        else:
            wanted = [(PASS, "pass"), (BID_UNBEATABLY, f"bid {richest}")]
            for index, step in enumerate(_RAISES if richest > view.bid + 1 else _RAISES[:1]):
                wanted.append((RAISE_BY + index, f"bid {view.bid + step}"))
        legal = set(view.legal_actions)
        return {slot: action for slot, action in wanted if action in legal}
