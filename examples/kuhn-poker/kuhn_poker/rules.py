"""The rules of Kuhn poker, and what a seat sees of them."""

from collections.abc import Sequence
from typing import Self

import games

CARDS = ("jack", "queen", "king")


class View(games.View):
    card: str
    """Your own card."""
    stakes: list[int]
    """By seat, the chips put in on this hand."""
    winnings: list[int]
    """By seat, the chips won or lost on finished hands."""
    shown: list[str]
    """By seat, the cards of the last finished hand. Empty if it was folded."""

    def sample(self, rng: games.RandomSource | None = None) -> "State":
        state = State.resumed(self, rng)
        rival = games.shuffled([card for card in CARDS if card != self.card], rng)[0]
        state.cards = [self.card, rival] if self.seat == 0 else [rival, self.card]
        state.stakes = self.stakes.copy()
        state.winnings = self.winnings.copy()
        state.shown = self.shown.copy()
        return state


class State(games.State):
    def __init__(self, players: int, options: games.Options, dealer: games.Dealer) -> None:
        super().__init__(players, options, dealer)
        self.winnings = [0, 0]
        self.shown: list[str] = []
        self.deal()

    def deal(self) -> None:
        self.cards: list[str] = self.shuffle(CARDS, 2)
        self.stakes = [1, 1]
        self.seat = self.round % 2

    def legal_actions(self) -> list[str]:
        if self.is_over:
            return []
        return ["fold", "call"] if 2 in self.stakes else ["check", "bet"]

    def step(self, action: str) -> None:
        seat, rival = self.seat, 1 - self.seat
        self.history.append(games.Move(seat, action))
        if action in ("bet", "call"):
            self.stakes[seat] = 2
        if action == "fold":
            self.settle(loser=seat, shown=[])
        elif action == "bet" or (action == "check" and seat == self.round % 2):
            self.seat = rival
        else:
            self.settle(loser=self.cards.index(min(self.cards, key=CARDS.index)), shown=self.cards)

    def settle(self, loser: int, shown: list[str]) -> None:
        self.winnings[loser] -= self.stakes[loser]
        self.winnings[1 - loser] += self.stakes[loser]
        self.shown = shown
        if self.round + 1 == self.options["hands"]:
            self.is_over = True
        else:
            self.round += 1
            self.deal()

    def scores(self) -> list[int]:
        return self.winnings.copy()

    def view(self, seat: int, since: int = 0) -> View:
        return View(
            *self.common(seat, since),
            card=self.cards[seat],
            stakes=self.stakes.copy(),
            winnings=self.winnings.copy(),
            shown=self.shown.copy(),
        )

    def copy(self) -> Self:
        twin = super().copy()
        twin.stakes = self.stakes.copy()
        twin.winnings = self.winnings.copy()
        return twin

    def hidden(self, seat: int) -> Sequence[int]:
        return [] if self.is_over and self.shown else [1 - seat]

    def is_consistent(self) -> bool:
        return sum(self.winnings) == 0 and len(set(self.cards)) == 2
