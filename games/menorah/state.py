"""The rules of The Menorah Game."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Self

import games
from games.menorah.scoring import PLACES, places, score
from games.menorah.tiles import TILES, Tile
from games.menorah.view import Move, Phase, View

__all__ = ["MAX_TURNS", "STARTING_COINS", "State"]

STARTING_COINS = 12
MAX_TURNS = 200

_FETCH = [f"fetch {owner} " for owner in range(4)]


@cache
def _offers(others: tuple[str, ...], verb: str, low: int, high: int) -> tuple[str, ...]:
    return (*others, *(f"{verb} {amount}" for amount in range(low, high + 1)))


def _add_payments(
    actions: list[str], prefix: str, price: int, coins: int, held: list[Tile]
) -> None:
    if coins >= price:
        actions.append(prefix + "coins")
    for tile in held:
        if tile.value >= price and (way := prefix + tile) not in actions:
            actions.append(way)


class State(games.State):
    def __init__(self, players: int, options: games.Options, dealer: games.Dealer) -> None:
        super().__init__(players, options, dealer)
        self.totals = [0] * players
        self.phase: Phase = "turn"
        self.tile: Tile | None = None
        self.bid = 0
        self.bidder: int | None = None
        self._start_round()

    def _start_round(self) -> None:
        self.coins = [STARTING_COINS] * self.players
        self.tiles: list[list[Tile]] = [[] for _ in range(self.players)]
        self.piles: list[list[Tile]] = [[] for _ in range(self.players)]
        self.spent: list[Tile] = []
        self.turns = 0
        self.reshuffles = 0
        self.seat = self.active = self.round
        self._make_deck(TILES)

    def _make_deck(self, tiles: Sequence[Tile]) -> None:
        name = f"round {self.round} shuffle {self.reshuffles}"
        drawn = self.shuffle(sorted(map(str, tiles)), name=name)
        self.deck = [Tile(tile) for tile in reversed(drawn)]
        """The face-down tiles, with the next one last."""

    def legal_actions(self) -> list[str]:
        if self.is_over:
            return []
        tile, coins = self.tile, self.coins[self.seat]
        if tile is None:
            actions, held = ["flip"], self.tiles[self.seat]
            for prefix, pile in zip(_FETCH, self.piles):  # noqa: B905 (a keyword is slow)
                if pile:
                    _add_payments(actions, prefix, pile[-1].value, coins, held)
            return actions
        if self.phase == "auction":
            return [*_offers(("pass",), "bid", self.bid + 1, coins)]
        if self.phase == "soldier":
            _add_payments(actions := [], "pay ", tile.value, coins, self.tiles[self.seat])
            return actions or ["pay all"]
        if coins >= tile.value:
            return [*_offers(("buy", "discard"), "auction", 1, coins)]
        return [*_offers(("discard",), "auction", 1, coins)]

    def step(self, action: str) -> None:
        seat, tile = self.seat, self.tile
        if tile is None:
            self.tile = tile = self.deck.pop() if action == "flip" else self._fetch(action)
            self.phase = "soldier" if tile.colour == "soldier" else "candle"
        elif self.phase == "soldier":
            self._pay(action.removeprefix("pay "), tile.value)
            self.tiles[seat].append(tile)
            self.phase, self.tile = "turn", None
            self._refill_deck()
        elif action == "buy":
            self.coins[seat] -= tile.value
            self._keep(seat, tile)
        elif action == "discard":
            self.coins[seat] += tile.value // 2
            self.piles[seat].append(tile)
            self._end_turn(completed=False)
        else:
            self._auction(action, tile)
        self.history.append(Move(seat, action, tile))

    def _fetch(self, action: str) -> Tile:
        _, owner, means = action.split()
        tile = self.piles[int(owner)].pop()
        self._pay(means, tile.value)
        return tile

    def _pay(self, means: str, price: int) -> None:
        if means == "coins":
            self.coins[self.seat] -= price
        elif means == "all":
            self.coins[self.seat] = 0
        else:
            tile = Tile(means)
            self.tiles[self.seat].remove(tile)
            (self.spent if tile.colour == "soldier" else self.piles[self.seat]).append(tile)

    def _auction(self, action: str, tile: Tile) -> None:
        if action != "pass":
            self.phase = "auction"
            self.bid, self.bidder = int(action.split()[1]), self.seat
        self.seat = (self.seat + 1) % self.players
        if self.seat == self.active and self.bidder is not None:
            self.coins[self.bidder] -= self.bid
            if self.bidder != self.active:
                self.coins[self.active] += self.bid
            self._keep(self.bidder, tile)

    def _keep(self, seat: int, candle: Tile) -> None:
        held = self.tiles[seat]
        held.append(candle)
        self._end_turn(completed=len(held) >= PLACES and len(places(held)) == PLACES)

    def _end_turn(self, completed: bool) -> None:
        self.phase, self.tile, self.bid, self.bidder = "turn", None, 0, None
        self.turns += 1
        if completed or self.turns == MAX_TURNS:
            self._end_round()
        else:
            self.seat = self.active = (self.active + 1) % self.players
            self._refill_deck()

    def _refill_deck(self) -> None:
        if self.deck:
            return
        buried = [tile for pile in self.piles for tile in pile[:-1]]
        if buried:
            self.piles = [pile[-1:] for pile in self.piles]
            self.reshuffles += 1
            self._make_deck(buried)
        else:
            self._end_round()

    def _end_round(self) -> None:
        if self.options["series"] and self.round + 1 < self.players:
            self.totals = self.scores()
            self.round += 1
            self._start_round()
        else:
            self.is_over = True

    def stand_in(self) -> str:
        if self.phase != "soldier":
            return {"turn": "flip", "candle": "discard", "auction": "pass"}[self.phase]
        legal = self.legal_actions()
        if legal[0] in ("pay coins", "pay all"):
            return legal[0]
        return min(legal, key=lambda action: (Tile(action.removeprefix("pay ")).value, action))

    def scores(self) -> list[int]:
        return [
            total + score(tiles, coins, self.options["scoring"])
            for total, tiles, coins in zip(self.totals, self.tiles, self.coins, strict=True)
        ]

    def view(self, seat: int, since: int = 0) -> View:
        return View(
            *self.common(seat, since),
            self.phase,
            self.active,
            self.tile,
            self.bid,
            self.bidder,
            self.coins.copy(),
            [*map(list.copy, self.tiles)],
            [*map(list.copy, self.piles)],
            len(self.deck),
            self.totals.copy(),
            self.spent.copy(),
            self.turns,
        )

    def _uncopied_view(self, legal: list[str], since: int) -> tuple[object, ...]:
        """For `games.wire`, which only encodes it."""
        return (
            *self._uncopied_common(legal, since),
            self.phase,
            self.active,
            self.tile,
            self.bid,
            self.bidder,
            self.coins,
            self.tiles,
            self.piles,
            len(self.deck),
            self.totals,
            self.spent,
            self.turns,
        )

    def copy(self) -> Self:
        twin = super().copy()
        twin.deck = self.deck.copy()
        twin.coins = self.coins.copy()
        twin.tiles = list(map(list.copy, self.tiles))
        twin.piles = list(map(list.copy, self.piles))
        twin.spent = self.spent.copy()
        return twin

    def hidden(self, seat: int) -> Sequence[int]:
        shuffled = len(self.shuffles[-1])
        return range(shuffled - len(self.deck), shuffled)

    def is_consistent(self) -> bool:
        in_hand = [self.tile] if self.tile else []
        tiles = chain(self.deck, self.spent, in_hand, *self.tiles, *self.piles)
        return sorted(tiles) == sorted(TILES) and min(self.coins) >= 0
