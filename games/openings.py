"""Random openings, which give a game without chance many different starts."""

from dataclasses import dataclass

from games.options import Integer
from games.state import State

__all__ = ["Opening", "random_moves"]


@dataclass(frozen=True, kw_only=True)
class Opening(Integer):
    """The option that `Game.opening` adds."""

    name: str = "opening"
    help: str = "So many first moves are drawn at random. Each opening is played from every seat."
    low: int = 0
    high: int = 40


def random_moves(state: State, count: int) -> list[str]:
    """Actions drawn by the state's dealer. They stop short where any would end the game."""
    actions: list[str] = []
    for number in range(count):
        legal = state.legal_actions()
        # Not `state.shuffle`: a record has these as actions, and needs no dealer to replay them.
        for action in state.dealer.deal(legal, len(legal), -1, f"opening move {number}"):
            after = state.copy()
            after.step(action)
            if not after.is_over:
                break
        else:
            break
        state = after
        actions.append(action)
    return actions
