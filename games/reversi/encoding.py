"""Reversi in numbers."""

from games.encoding import Encoding, board_planes
from games.reversi.grid import grid_of
from games.reversi.state import PASS, View

__all__ = ["ReversiEncoding"]


class ReversiEncoding(Encoding):
    def list_actions(self) -> list[str]:
        return [*grid_of(self.options["size"]).names.values(), PASS]

    def features(self, view: View) -> list[bool]:
        return board_planes(view, view.board)
