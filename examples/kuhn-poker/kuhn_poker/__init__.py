"""Kuhn poker: a small, whole example of a game in its own package."""

from pathlib import Path

from games import Game, Integer
from kuhn_poker.rules import State, View

__all__ = ["GAME", "State", "View"]

GAME = Game(
    name="kuhn-poker",
    title="Kuhn Poker",
    designer="Harold W. Kuhn",
    summary="Three cards, one bet, and room to bluff. The most chips won takes the game.",
    players=range(2, 3),
    ladder_players=2,
    dealing="rotated",
    options=(Integer(name="hands", help="Hands in a game.", low=1, high=100, default=10),),
    state=State,
    view=View,
    rules_file=Path(__file__).with_name("rules.md"),
    house_folder=Path(__file__).with_name("house"),
)
