"""How a game looks: Python that turns each moment of a game into pieces on a table.

A game names its drawing as ``Game.drawing = "module:Class"``, a subclass of `Drawing`. The viewer
lays out the table, and slides each piece from one moment to the next by its key, so a game needs
no JavaScript or CSS of its own. docs/drawing.md has an example.
"""

from games.drawing.base import Button, Drawing, drawing_of, who
from games.drawing.grid import CELL, Grid
from games.drawing.moment import Moment, has_sealed_moves, moments
from games.drawing.props import (
    CHALK,
    FAINT,
    GOLD,
    INK,
    PAPER,
    SEAT_COLOURS,
    blank_card,
    bubble,
    card,
    card_back,
    chip,
    counted,
    disc,
    label,
    ring,
    stacks,
)
from games.drawing.scene import CENTRE, HEADER, Piece, Place, Spot, Table, seen_from
from games.drawing.shapes import Art, Shape, art, circle, path, rect, text
from games.drawing.sight import Sight, shown_to, sights

__all__ = [
    "CELL",
    "CENTRE",
    "CHALK",
    "FAINT",
    "GOLD",
    "HEADER",
    "INK",
    "PAPER",
    "SEAT_COLOURS",
    "Art",
    "Button",
    "Drawing",
    "Grid",
    "Moment",
    "Piece",
    "Place",
    "Shape",
    "Sight",
    "Spot",
    "Table",
    "art",
    "blank_card",
    "bubble",
    "card",
    "card_back",
    "chip",
    "circle",
    "counted",
    "disc",
    "drawing_of",
    "has_sealed_moves",
    "label",
    "moments",
    "path",
    "rect",
    "ring",
    "seen_from",
    "shown_to",
    "sights",
    "stacks",
    "text",
    "who",
]
