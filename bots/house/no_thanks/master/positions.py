"""Many rounds of No Thanks! at once, a column for each. A test holds it against the real rules."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from games.no_thanks import CARDS, View, added_points, points

Array = NDArray[Any]

ACTIONS = ("take", "pass")
# The rows of `habits`. A card's price is what it adds to a hand, less the pot.
DEAREST_TAKEN, CHEAPEST_PASSED, USUAL_PRICE, CHOICES, FREE_PASSED, FREE_TAKEN = range(6)
_NO_HABITS = (-5.0, 25.0, 0.0, 0.0, 0.0, 0.0)
_CARDS = np.array(CARDS)


class Positions:
    """A set of cards is a number, with a bit for each. Arrays by seat have a row for each."""

    def __init__(self, views: Sequence[View]) -> None:
        def column(values: list[Any], kind: type = np.float32) -> Array:
            return np.array(values, kind).T.copy()

        self.players = views[0].players
        self.seat = column([view.to_move for view in views], np.int64)
        self.card = column([view.card for view in views], np.int64)
        self.pot = column([view.pot for view in views])
        self.left = column([view.cards_left for view in views], np.int64)
        self.unseen = column([_bits(view.unseen) for view in views], np.int64)
        self.chips = column([view.chips for view in views])
        self.hands = column([list(map(_bits, view.cards)) for view in views], np.int64)
        self.points = column([list(map(points, view.cards)) for view in views])
        self.habits = column([_habits(view) for view in views])
        self.is_over = np.zeros(len(views), bool)
        self.is_master = np.zeros((self.players, len(views)), bool)
        """The seats that the network is told it plays itself."""
        self.deck = np.zeros((len(CARDS), len(views)), np.int8)

    def deal(self, rng: np.random.Generator) -> Self:
        """Guess each deck. The card to turn next is in row `left` - 1."""
        unseen = self.unseen >> _CARDS[:, None] & 1
        order = (rng.random(unseen.shape) - unseen).argsort(axis=0)
        self.deck = _CARDS[order].astype(np.int8)
        return self

    @property
    def progress(self) -> Array:
        """Rises by one with each card."""
        return -self.left

    def merits(self) -> Array:
        """Scores as they stand, with the best highest."""
        merits: Array = self.chips - self.points
        return merits

    def costs(self, hands: Array) -> Array:
        """What the face-up card adds to each hand."""
        card = self.card
        near = hands >> np.maximum(card - 1, 0)
        costs: Array = (card * (~near & 1) - (card + 1) * (near >> 2 & 1)).astype(np.float32)
        return costs

    def moves(self, slots: Array) -> Array:
        return slots[None]

    def parse(self, action: str) -> tuple[int, ...]:
        return (ACTIONS.index(action),)

    def spell(self, move: Sequence[int]) -> str:
        return ACTIONS[move[0]]

    def step(self, moves: Array, rng: np.random.Generator) -> None:
        count = len(self.seat)
        mover = self.seat * count + np.arange(count)
        chips, hands = self.chips.reshape(-1), self.hands.reshape(-1)
        cost = self.costs(hands[mover])
        passes = moves[0] == 1
        self._note(mover, passes, cost)

        chips[mover] += np.where(passes, -1, self.pot)
        self.pot = (self.pot + 1) * passes
        self.seat = (self.seat + passes) % self.players
        took = np.flatnonzero(~passes)
        hands[mover[took]] |= 1 << self.card[took]
        self.points.reshape(-1)[mover[took]] += cost[took]
        self.is_over[took] = self.left[took] == 0
        turns = took[self.left[took] > 0]
        self.left[turns] -= 1
        self.card[turns] = self.deck[self.left[turns], turns]
        self.unseen[turns] ^= 1 << self.card[turns]

    def _note(self, mover: Array, passes: Array, cost: Array) -> None:
        habits, price = self.habits.reshape(len(_NO_HABITS), -1), cost - self.pot
        chose = ~passes & (self.chips.take(mover) > 0)
        seats = mover[passes]
        cheapest = np.maximum(price[passes], -5)
        habits[CHEAPEST_PASSED, seats] = np.minimum(habits[CHEAPEST_PASSED, seats], cheapest)
        habits[FREE_PASSED, mover[passes & (cost <= 0)]] += 1
        habits[FREE_TAKEN, mover[chose & (cost <= 0)]] += 1
        seats, price = mover[chose & (cost > 0)], price[chose & (cost > 0)]
        habits[DEAREST_TAKEN, seats] = np.maximum(habits[DEAREST_TAKEN, seats], price)
        habits[CHOICES, seats] += 1
        habits[USUAL_PRICE, seats] += (price - habits[USUAL_PRICE, seats]) / habits[CHOICES, seats]


def _bits(cards: list[int]) -> int:
    return sum([1 << card for card in cards])


def _habits(view: View) -> list[list[float]]:
    """How each seat has chosen in this round."""
    history = view.history
    start, taken = len(history), sum(map(len, view.cards))
    while start and (taken or history[start - 1].action == "pass"):
        start -= 1
        taken -= history[start].action == "take"

    habits = [list(_NO_HABITS) for _ in range(view.players)]
    hands: list[set[int]] = [set() for _ in range(view.players)]
    chips, pot = [view.options["chips"]] * view.players, 0
    for move in history[start:]:
        seat, its = move.seat, habits[move.seat]
        cost = added_points(move.card, hands[seat])
        if move.action == "pass":
            if cost - pot < its[CHEAPEST_PASSED]:
                its[CHEAPEST_PASSED] = max(cost - pot, -5)
            its[FREE_PASSED] += cost <= 0
            chips[seat] -= 1
            pot += 1
            continue
        if chips[seat] and cost > 0:
            its[DEAREST_TAKEN] = max(its[DEAREST_TAKEN], cost - pot)
            its[CHOICES] += 1
            its[USUAL_PRICE] += (cost - pot - its[USUAL_PRICE]) / its[CHOICES]
        elif chips[seat]:
            its[FREE_TAKEN] += 1
        hands[seat].add(move.card)
        chips[seat] += pot
        pot = 0
    return habits
