"""How a game looks: Python that turns each moment of a game into pieces on a table.

A game names its drawing as ``Game.drawing = "module:object"``: a subclass of `Drawing`, or an
instance of one. The viewer lays out the table, and slides each piece from one moment to the next
by its key, so a game needs no JavaScript or CSS of its own. docs/replays.md has an example.
"""

from games.drawing.base import Choice, Drawing, drawing_of
from games.drawing.moment import Moment, moments
from games.drawing.props import CHALK, FAINT, GOLD, INK, bubble, card, card_back, chip, label
from games.drawing.scene import CENTRE, HEADER, Piece, Place, Table, seen_from
from games.drawing.shapes import Art, Shape, art, circle, path, rect, text

__all__ = [
    "CENTRE",
    "CHALK",
    "FAINT",
    "GOLD",
    "HEADER",
    "INK",
    "Art",
    "Choice",
    "Drawing",
    "Moment",
    "Piece",
    "Place",
    "Shape",
    "Table",
    "art",
    "bubble",
    "card",
    "card_back",
    "chip",
    "circle",
    "drawing_of",
    "label",
    "moments",
    "path",
    "rect",
    "seen_from",
    "text",
]
