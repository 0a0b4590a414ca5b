"""The Menorah Game, by Yehuda Berlinger."""

from pathlib import Path

from games import Choice, Flag, Game
from games.menorah.scoring import PLACES, places, score
from games.menorah.state import State
from games.menorah.tiles import COLOURS, TILES, Tile
from games.menorah.view import Move, View

__all__ = ["COLOURS", "GAME", "PLACES", "TILES", "Move", "State", "Tile", "View", "places", "score"]

GAME = Game(
    name="menorah",
    title="The Menorah Game",
    designer="Yehuda Berlinger",
    summary="Buy, auction or discard candles to fill your menorah. The highest score wins.",
    players=range(2, 5),
    ladder_players=3,
    ladder_options={"scoring": "advanced"},
    # Much of the luck lies in which seat turns which tile, and rotating the seats cancels it.
    dealing="rotated",
    options=(
        Choice(
            name="scoring",
            help="Basic counts the places filled. Advanced counts their value, and coins.",
            choices=("basic", "advanced"),
            default="advanced",
        ),
        Flag(name="series", help="Play one round per player, each starting one, and add them up."),
    ),
    state=State,
    view=View,
    rules_file=Path(__file__).with_name("rules.md"),
    drawing="games.menorah.drawing:MenorahDrawing",
    encoding="games.menorah.encoding:MenorahEncoding",
)
