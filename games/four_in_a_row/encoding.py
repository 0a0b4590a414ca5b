"""Four in a Row in numbers."""

from games.encoding import Encoding, board_planes
from games.four_in_a_row.state import View

__all__ = ["FourInARowEncoding"]


class FourInARowEncoding(Encoding):
    def list_actions(self) -> list[str]:
        return [str(column) for column in range(self.options["columns"])]

    def features(self, view: View) -> list[bool]:
        return board_planes(view, view.board)
