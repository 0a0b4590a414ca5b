"""How a game looks: Python that turns each moment of a game into pieces on a table.

A game names its drawing as ``Game.drawing = "module:Class"``, a subclass of `Drawing`. The viewer
lays out the table, and slides each piece from one moment to the next by its key, so a game needs
no JavaScript or CSS of its own. docs/replays.md has an example.
"""

from games.drawing.base import Button, Drawing, drawing_of, who
from games.drawing.moment import Moment, moments
from games.drawing.props import (
    CHALK,
    FAINT,
    GOLD,
    INK,
    PAPER,
    blank_card,
    bubble,
    card,
    card_back,
    chip,
    counted,
    label,
    stacks,
)
from games.drawing.scene import CENTRE, HEADER, Piece, Place, Table, seen_from
from games.drawing.shapes import Art, Shape, art, circle, path, rect, text

__all__ = [
    "CENTRE",
    "CHALK",
    "FAINT",
    "GOLD",
    "HEADER",
    "INK",
    "PAPER",
    "Art",
    "Button",
    "Drawing",
    "Moment",
    "Piece",
    "Place",
    "Shape",
    "Table",
    "art",
    "blank_card",
    "bubble",
    "card",
    "card_back",
    "chip",
    "circle",
    "counted",
    "drawing_of",
    "label",
    "moments",
    "path",
    "rect",
    "seen_from",
    "stacks",
    "text",
    "who",
]
