"""Pieces as the browser is sent them. Each art is sent once, and they refer to it by number."""

from typing import Any

import msgspec

from arena.replays.animation import DrawnArt, DrawnPiece
from games.drawing import Art, Button, Piece


class Album:
    def __init__(self) -> None:
        self._numbers: dict[Art, int] = {}

    def drawn(self, piece: Piece) -> DrawnPiece:
        bare = msgspec.structs.replace(piece, art=None, arrives_as=None)
        drawn: DrawnPiece = msgspec.to_builtins(bare)
        drawn["art"] = self._number(piece.art)
        if piece.arrives_as is not None:
            drawn["arrives_as"] = self._number(piece.arrives_as)
        return drawn

    def button(self, button: Button) -> dict[str, Any]:
        drawn: dict[str, Any] = msgspec.structs.asdict(button)
        drawn["clicks"] = [
            {
                name: self.drawn(value) if isinstance(value, Piece) else value
                for name, value in msgspec.structs.asdict(spot).items()
            }
            for spot in button.clicks
        ]
        return drawn

    def shapes(self) -> list[DrawnArt]:
        """Each art so far, by number."""
        return [[(s.tag, dict(s.attributes), s.words) for s in art.shapes] for art in self._numbers]

    def _number(self, art: Art) -> int:
        return self._numbers.setdefault(art, len(self._numbers))
