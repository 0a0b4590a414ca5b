"""Four in a Row, a traditional game."""

from pathlib import Path

from games import Flag, Game, Integer
from games.four_in_a_row.state import State, View

__all__ = ["GAME", "State", "View"]

GAME = Game(
    name="four-in-a-row",
    title="Four in a Row",
    designer="Traditional",
    summary="Drop discs into columns. The first to line up four of their own wins.",
    players=range(2, 3),
    ladder_players=2,
    dealing="rotated",
    opening=5,
    options=(
        Integer(name="rows", help="The height of the board.", low=4, high=12, default=6),
        Integer(name="columns", help="The width of the board.", low=4, high=12, default=7),
        Integer(name="line", help="How many discs in a line win.", low=3, high=6, default=4),
        Flag(name="wrap", help="Join the left and right edges, so that a line can cross them."),
    ),
    # A search of the board needs more than the usual time to see a few moves ahead.
    limits={"time_ms": 2000},
    state=State,
    view=View,
    rules_file=Path(__file__).with_name("rules.md"),
    drawing="games.four_in_a_row.drawing:FourInARowDrawing",
    encoding="games.four_in_a_row.encoding:FourInARowEncoding",
)
