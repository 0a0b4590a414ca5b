"""The rules of Goofspiel, and what a seat sees of them."""

from collections.abc import Sequence
from typing import Self

import games
from games import Move

__all__ = ["MOST_CARDS", "State", "View"]

MOST_CARDS = 13
_ACTIONS = [str(card) for card in range(MOST_CARDS + 1)]


class View(games.View):
    """What a seat sees of Goofspiel: all but the face-down prizes and rivals' sealed bids."""

    prize: int
    """The prize that is being bid for. It is 0 once the game is over."""
    hands: list[list[int]]
    """Cards by seat, ascending, as they were when this prize was turned."""
    won: list[int]
    """By seat, the sum of the prizes taken so far."""
    past_prizes: list[int]
    """The prizes that have been taken or discarded, in the order in which they came."""

    @property
    def unseen(self) -> list[int]:
        """The face-down prizes, ascending."""
        seen = {self.prize, *self.past_prizes}
        return [prize for prize in range(1, self.options["cards"] + 1) if prize not in seen]

    @property
    def past_bids(self) -> list[list[int]]:
        """For each of `past_prizes`, the bids by seat."""
        shown = self.history[: len(self.past_prizes) * self.players]
        bids = [int(move.action) for move in shown]
        return [bids[start : start + self.players] for start in range(0, len(bids), self.players)]

    def sample(self, rng: games.RandomSource | None = None) -> "State":
        """A whole game that agrees with this view, with prizes and sealed bids drawn afresh."""
        state = State.resumed(self, rng)
        turned = self.past_prizes if state.is_over else [*self.past_prizes, self.prize]
        state.prizes = turned + games.shuffled(self.unseen, rng)
        state.settled = len(self.past_prizes)
        state.hands = [hand.copy() for hand in self.hands]
        state.won = self.won.copy()
        state.bids = []
        for seat in range(self.to_move):
            index = seat - self.to_move
            if seat != self.seat:
                state.history[index] = Move(seat, str(games.shuffled(self.hands[seat], rng)[0]))
            state.bids.append(int(state.history[index].action))
        return state


class State(games.State):
    def __init__(self, players: int, options: games.Options, dealer: games.Dealer) -> None:
        super().__init__(players, options, dealer)
        cards = range(1, options["cards"] + 1)
        self.prizes: list[int] = self.shuffle(cards)
        """All of them, in the order in which they are turned."""
        self.settled = 0
        """How many prizes have been taken or discarded."""
        self.hands = [list(cards) for _ in range(players)]
        self.won = [0] * players
        self.bids: list[int] = []
        """The sealed bids for this prize, in seat order. They are still in their hands."""

    @property
    def prize(self) -> int:
        return 0 if self.is_over else self.prizes[self.settled]

    def legal_actions(self) -> list[str]:
        return [_ACTIONS[card] for card in self.hands[self.seat]]

    def step(self, action: str) -> None:
        self.history.append(Move(self.seat, action))
        self.bids.append(int(action))
        self.seat = len(self.bids) % self.players
        if self.seat == 0:
            self._show_bids()

    def _show_bids(self) -> None:
        bids, self.bids = self.bids, []
        highest = max(bids)
        if bids.count(highest) == 1:
            self.won[bids.index(highest)] += self.prizes[self.settled]
        for hand, bid in zip(self.hands, bids, strict=True):
            hand.remove(bid)
        self.settled += 1
        self.is_over = self.settled == len(self.prizes)

    def sealed_moves(self, seat: int) -> Sequence[int]:
        return range(len(self.history) - len(self.bids), len(self.history))

    def scores(self) -> list[int]:
        return self.won.copy()

    def view(self, seat: int, since: int = 0) -> View:
        return View(
            *self.common(seat, since),
            self.prize,
            list(map(list.copy, self.hands)),
            self.won.copy(),
            self.prizes[: self.settled],
        )

    def copy(self) -> Self:
        twin = super().copy()
        twin.hands = list(map(list.copy, self.hands))
        twin.won = self.won.copy()
        twin.bids = self.bids.copy()
        return twin

    def hidden(self, seat: int) -> Sequence[int]:
        return range(self.settled + 1, len(self.prizes))

    def is_consistent(self) -> bool:
        cards = list(range(1, self.options["cards"] + 1))
        shown = self.history[: self.settled * self.players]
        spent = [
            [int(move.action) for move in shown[s :: self.players]] for s in range(self.players)
        ]
        return (
            sorted(self.prizes) == cards
            and all(sorted(hand + spent[seat]) == cards for seat, hand in enumerate(self.hands))
            and all(bid in self.hands[seat] for seat, bid in enumerate(self.bids))
            and sum(self.won) <= sum(self.prizes[: self.settled])
        )
