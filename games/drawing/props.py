"""Ready-made art that most table games need."""

from functools import lru_cache
from typing import Literal

from games.drawing.shapes import Art, art, circle, path, rect, text

INK = "#1d2330"
PAPER = "#fffaf0"
CHALK = "#ffffff"
FAINT = "#d5e0e2"
GOLD = "#ffd166"

SEAT_COLOURS = (
    *("#5db4f5", "#ffa552", "#7fdc9a", "#f79ac8"),
    *("#f0e16a", "#bda6fa", "#6fe0dc", "#d9d2c4"),
)
"""Those that the viewer gives the seats, unless the table has `colours`."""

CARD_WIDTH = 44
CARD_HEIGHT = 62

_remembered = lru_cache(maxsize=4096, typed=True)


@_remembered
def card(face: str | int, colour: str = INK) -> Art:
    """A face-up card of 44 by 62."""
    return art(blank_card(), text(face, size=24, bold=True, fill=colour))


@_remembered
def card_back(colour: str = "#a92f3a") -> Art:
    return art(
        blank_card(),
        rect(-19, -28, 38, 56, rx=3, fill=colour),
        path("M0-22 14 0 0 22-14 0Z", fill="none", stroke=PAPER, opacity=0.55),
        path("M0-12 7.5 0 0 12-7.5 0Z", fill=PAPER, opacity=0.55),
    )


def blank_card(colour: str = PAPER) -> Art:
    left, top = -CARD_WIDTH / 2, -CARD_HEIGHT / 2
    return art(
        rect(left + 0.8, top + 1.5, CARD_WIDTH, CARD_HEIGHT, rx=5, fill="#000", opacity=0.3),
        rect(left, top, CARD_WIDTH, CARD_HEIGHT, rx=5, fill=colour, stroke="#0003"),
    )


@_remembered
def chip(colour: str = "#d8363f") -> Art:
    """A gaming chip of radius 9."""
    return art(
        circle(0.4, 1.4, 9, fill="#000", opacity=0.35),
        circle(0, 0, 9, fill=colour),
        circle(0, 0, 7.5, fill="none", stroke=PAPER, stroke_width=2.2, stroke_dasharray="3 4.85"),
        circle(0, 0, 4.4, fill="none", stroke=PAPER, stroke_width=0.7, opacity=0.7),
    )


@_remembered
def disc(colour: str) -> Art:
    """A playing disc of radius 16.5, for a cell of a `Grid`."""
    return art(
        circle(0.5, 1.6, 16.5, fill="#000", opacity=0.35),
        circle(0, 0, 16.5, fill=colour, stroke="#0004", stroke_width=0.8),
        circle(0, 0, 11.5, fill="none", stroke="#80808038", stroke_width=1.4),
        path("M-13-5.5A14 14 0 0 1 3-13.8", fill="none", stroke="#fff5", stroke_linecap="round"),
    )


@_remembered
def ring(colour: str = GOLD, radius: float = 18) -> Art:
    """Draws the eye to a disc: the last one played, or those that won."""
    return art(circle(0, 0, radius, fill="none", stroke=colour, stroke_width=2.5))


@_remembered
def stacks(count: int, top: str = "#e0414a", edge: str = "#8e1b24") -> Art:
    """Chips or coins from the side, in stacks of eight, 60 wide. More than 24 look like 24."""
    count = min(count, 24)
    shapes = []
    for stack in range(0, count, 8):
        left, height = 2.5 * stack - 10 * ((count - 1) // 8) - 9.5, 4 * min(8, count - stack)
        rim = "a9.5 4.5 0 0 0 19 0"
        grooves = "".join(f"M{left} {14 - level}{rim}" for level in range(0, height + 1, 4))
        shapes += [
            path(f"M{left} 14{rim}v-{height}a9.5 4.5 0 0 0-19 0Z", fill=top),
            path(grooves, fill="none", stroke=edge, stroke_width=1.5),
            path(f"M{left + 4.5} {13.6 - height}a5 2.1 0 1 0 10 0 5 2.1 0 1 0-10 0", fill="#fff6"),
        ]
    return art(*shapes)


@_remembered
def label(
    words: str,
    size: float = 13,
    colour: str = CHALK,
    anchor: Literal["start", "middle", "end"] = "middle",
    bold: bool = False,
) -> Art:
    """Words written on the cloth."""
    return art(text(words, size=size, anchor=anchor, bold=bold, fill=colour))


@_remembered
def bubble(words: str, colour: str = PAPER) -> Art:
    """What a player says, in a rounded tag."""
    width = 7.2 * len(words) + 16
    return art(
        rect(-width / 2, -8.5, width, 20, rx=10, fill="#000", opacity=0.3),
        rect(-width / 2, -10, width, 20, rx=10, fill=colour),
        text(words, size=12, bold=True, fill=INK),
    )


def counted(number: int, noun: str) -> str:
    """ "1 chip", "2 chips"."""
    return f"{number} {noun}" + "s" * (number != 1)
