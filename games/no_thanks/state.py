"""The rules of No Thanks!, and what a seat sees of them."""

from bisect import insort
from collections.abc import Sequence
from typing import Self

import games
from games.no_thanks.cards import CARDS, DECK_SIZE, points

__all__ = ["MAX_ROUNDS", "Move", "State", "View"]

MAX_ROUNDS = 100


class Move(games.Move, frozen=True, gc=False):
    card: int
    """The card that was taken or passed."""


class View(games.View):
    """What a seat sees of No Thanks!: everything but the face-down and the unseen removed cards."""

    history: list[Move]
    """Every move of this game so far, forced ones and earlier rounds too."""
    card: int
    """The face-up card, 3 to 35. It is 0 once the game is over."""
    pot: int
    """The chips on the card."""
    chips: list[int]
    """Chips by seat."""
    cards: list[list[int]]
    """Cards by seat, ascending."""
    cards_left: int
    """How many cards are face down: 23 at first."""
    totals: list[int]
    """By seat, the sum of the scores of earlier rounds."""

    @property
    def unseen(self) -> list[int]:
        """The cards that may still come, ascending. Only `cards_left` of them will."""
        seen = {self.card}.union(self.options["removed"], *self.cards)
        return [card for card in CARDS if card not in seen]

    def sample(self, rng: games.RandomSource | None = None) -> "State":
        """A whole game that agrees with this view, with the face-down cards drawn afresh."""
        state = State.resumed(self, rng)
        state.card = self.card
        state.pot = self.pot
        state.chips = self.chips.copy()
        state.cards = [hand.copy() for hand in self.cards]
        state.totals = self.totals.copy()
        state.deck = games.shuffled(self.unseen, rng)[: self.cards_left]
        return state


class State(games.State):
    lower_is_better = True

    def __init__(self, players: int, options: games.Options, dealer: games.Dealer) -> None:
        super().__init__(players, options, dealer)
        self.totals = [0] * players
        self._start_round()

    def _start_round(self) -> None:
        in_play = [card for card in CARDS if card not in self.options["removed"]]
        self.deck: list[int] = self.shuffle(in_play, DECK_SIZE, f"round {self.round}")[::-1]
        """The face-down cards, with the next one last."""
        self.card = self.deck.pop()
        self.pot = 0
        self.chips: list[int] = [self.options["chips"]] * self.players
        self.cards: list[list[int]] = [[] for _ in range(self.players)]
        self.seat = self.round % self.players

    def legal_actions(self) -> list[str]:
        if self.is_over:
            return []
        return ["take", "pass"] if self.chips[self.seat] else ["take"]

    def step(self, action: str) -> None:
        seat = self.seat
        self.history.append(Move(seat, action, self.card))
        if action == "pass":
            self.chips[seat] -= 1
            self.pot += 1
            self.seat = (seat + 1) % self.players
            return
        insort(self.cards[seat], self.card)
        self.chips[seat] += self.pot
        self.pot = 0
        if self.deck:
            self.card = self.deck.pop()
        else:
            self._end_round()

    def _end_round(self) -> None:
        limit = self.options["play_to"]
        if limit is None or max(self.scores()) > limit or self.round + 1 == MAX_ROUNDS:
            self.card = 0
            self.is_over = True
        else:
            self.totals = self.scores()
            self.round += 1
            self._start_round()

    def stand_in(self) -> str:
        return "pass" if self.chips[self.seat] else "take"

    def scores(self) -> list[int]:
        return [
            total + points(cards) - chips
            for total, cards, chips in zip(self.totals, self.cards, self.chips, strict=True)
        ]

    def view(self, seat: int, since: int = 0) -> View:
        return View(
            *self.common(seat, since),
            self.card,
            self.pot,
            self.chips.copy(),
            [*map(list.copy, self.cards)],
            len(self.deck),
            self.totals.copy(),
        )

    def _uncopied_view(self, legal: list[str], since: int) -> tuple[object, ...]:
        """For `games.wire`, which only encodes it."""
        return (
            *self._uncopied_common(legal, since),
            self.card,
            self.pot,
            self.chips,
            self.cards,
            len(self.deck),
            self.totals,
        )

    def copy(self) -> Self:
        twin = super().copy()
        twin.deck = self.deck.copy()
        twin.chips = self.chips.copy()
        twin.cards = list(map(list.copy, self.cards))
        return twin

    def hidden(self, seat: int) -> Sequence[int]:
        return range(DECK_SIZE - len(self.deck), DECK_SIZE)

    def is_consistent(self) -> bool:
        cards = [card for hand in (*self.cards, self.deck, [self.card]) for card in hand if card]
        return (
            len(cards) == len(set(cards) & (set(CARDS) - set(self.options["removed"]))) == DECK_SIZE
            and sum(self.chips) + self.pot == self.players * self.options["chips"]
            and min(self.chips) >= 0
        )
