"""Goofspiel, credited to Merrill Flood."""

from pathlib import Path

from games import Game, Integer
from games.goofspiel.state import MOST_CARDS, State, View

__all__ = ["GAME", "State", "View"]

GAME = Game(
    name="goofspiel",
    title="Goofspiel",
    designer="Merrill Flood",
    summary="Bid your cards in secret for prizes, one at a time. The highest total wins.",
    players=range(2, 5),
    ladder_players=2,
    # No seat differs from another, so a deal with the seats rotated would be the same game again.
    dealing="fresh",
    options=(
        Integer(
            name="cards", help="Cards in each hand, and prizes.", low=3, high=MOST_CARDS, default=13
        ),
    ),
    state=State,
    view=View,
    rules_file=Path(__file__).with_name("rules.md"),
    drawing="games.goofspiel.drawing:GoofspielDrawing",
    encoding="games.goofspiel.encoding:GoofspielEncoding",
)
