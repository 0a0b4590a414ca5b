"""What a bot is shown."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from games.dealing import RandomSource

if TYPE_CHECKING:
    from games.state import State

__all__ = ["SEALED", "Move", "View"]

SEALED = "?"
"""Stands in a view's history for an action that the seat may not know."""


class Move(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One action in a game's history."""

    seat: int
    action: str


class View(msgspec.Struct, array_like=True):
    """All that one seat may know. Lists "by seat" are indexed with the seat number.

    A view is built up from what is public and what is the seat's own, never by deleting secrets
    from a state. It shares nothing with the game, so changing it changes nothing.
    """

    seat: int
    """Your seat, from 0."""
    players: int
    """The number of seats."""
    options: dict[str, Any]
    """The game's options, with defaults filled in."""
    legal_actions: list[str]
    """What `act` may return. Empty unless the decision is yours."""
    history: Sequence[Move]
    """Every move of this game so far, forced ones and earlier rounds too. Sealed ones are "?"."""
    to_move: int
    """The seat that decides next. In `act` it is yours."""
    round: int
    """Counted from 0, in a game of several rounds."""
    scores: list[int] | None
    """The final scores by seat, in `game_over`. None until then."""
    time_left: float
    """CPU seconds that you have left in this game, or in this round of several."""
    game_number: int
    """Which game of the match this is, from 0."""
    bots: list[int]
    """By seat, an anonymous number for each bot, which stays the same through a match."""

    def sample(self, rng: RandomSource | None = None) -> "State":
        """A whole game that agrees with this view, with all that is hidden drawn afresh.

        The draw comes from `rng`, or else from the `random` module, which is seeded for a bot.
        """
        raise NotImplementedError
