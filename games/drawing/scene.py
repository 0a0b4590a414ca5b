"""Where things lie: a table has a centre and a mat for each seat, and pieces lie on those."""

from collections.abc import Iterable

import msgspec

from games.drawing.shapes import Art

CENTRE = -1
"""The area in the middle of the table. A seat's mat has the seat's number."""

HEADER = 30
"""The top of each mat, down to this `y`, is where the viewer writes the name and the score."""


class Table(msgspec.Struct, frozen=True):
    """The (width, height) of the areas. The viewer arranges them to suit the screen.

    Keep widths at 360 or less, and heights low: a phone shrinks the areas until all of them fit.
    """

    centre: tuple[float, float] = (360, 120)
    mat: tuple[float, float] | None = (360, 110)  # None for a board: seats get only name plates
    covered_height: float | None = None  # of a mat whose secrets are covered, if that is less
    cloth: str = "#17594a"  # a dark colour, since the viewer writes on it in white
    colours: tuple[str, ...] = ()  # by seat, where the game has its own


class Place(msgspec.Struct, frozen=True, array_like=True):
    """A point in an area, measured from the area's top left corner."""

    area: int
    x: float
    y: float

    def shifted(self, right: float, down: float) -> "Place":
        return Place(self.area, round(self.x + right, 1), round(self.y + down, 1))


class Piece(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something on the table. If the next moment has a piece with its key, it slides there."""

    key: str
    art: Art
    at: Place
    scale: float = 1
    tilt: float = 0  # degrees, clockwise
    layer: int = 0  # a higher layer lies on top
    comes_from: Place | None = None  # where it slides in from when its key is new
    turns_over: bool = False  # it comes in as a card does that is turned face up
    fleeting: bool = False  # it fades on arrival, as a coin paid into the bank does
    secret_of: int | None = None  # only this seat and spectators see it
    cover_of: int | None = None  # only this seat's rivals see it, in place of its secrets
    falls: bool = False  # it drops from `comes_from`, and bounces
    flips: bool = False  # it turns over whenever its art changes
    arrives_as: Art | None = None  # the side that is up when its key is new. It then turns over
    delay: float = 0  # before it appears or turns over, where 1 is the time that a slide takes


class Spot(msgspec.Struct, frozen=True):
    """A rectangle on the table that a person clicks. `at` is its middle."""

    at: Place
    width: float
    height: float
    name: str = ""  # for a screen reader, where more clicks follow this one
    mark: Piece | None = None  # lies on the table while the spot can be clicked
    preview: Piece | None = None  # shows faintly while the pointer or the focus is on the spot


def seen_from(seat: int, pieces: Iterable[Piece]) -> list[Piece]:
    """The pieces that a person in `seat` may see."""
    return [piece for piece in pieces if piece.secret_of in (None, seat) and piece.cover_of != seat]
