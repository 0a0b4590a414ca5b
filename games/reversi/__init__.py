"""Reversi, with the usual fixed start."""

from dataclasses import dataclass
from pathlib import Path

from games import Game, Integer
from games.reversi.grid import cell_name, row_and_column
from games.reversi.state import PASS, State, View

__all__ = ["GAME", "PASS", "State", "View", "cell_name", "row_and_column"]


@dataclass(frozen=True, kw_only=True)
class _EvenInteger(Integer):
    @property
    def allowed(self) -> str:
        return f"an even number from {self.low} to {self.high}"

    def _accepts(self, value: object) -> bool:
        return super()._accepts(value) and value in range(0, self.high + 1, 2)


GAME = Game(
    name="reversi",
    title="Reversi",
    designer="Traditional",
    summary="Enclose your rival's discs to turn them over. Whoever ends with more discs wins.",
    players=range(2, 3),
    ladder_players=2,
    dealing="rotated",
    opening=6,
    options=(_EvenInteger(name="size", help="Cells along each side.", low=6, high=12, default=8),),
    # A search of the board needs more than the usual time to see a few moves ahead.
    limits={"time_ms": 2000},
    state=State,
    view=View,
    rules_file=Path(__file__).with_name("rules.md"),
    drawing="games.reversi.drawing:ReversiDrawing",
    encoding="games.reversi.encoding:ReversiEncoding",
)
