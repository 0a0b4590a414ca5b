"""The art of The Menorah Game. Each colour also has an emblem, for those who cannot tell them."""

import math
from functools import cache

from games.drawing import FAINT, GOLD, INK, PAPER, Art, Shape, art, circle, path, rect, stacks, text
from games.menorah.tiles import COLOURS, Tile

BRASS, DARK_BRASS = "#e3b655", "#9a7122"
SPACING = 25


def _star(points: int, outer: float, inner: float) -> str:
    corners = (
        (inner if index % 2 else outer, math.pi * index / points) for index in range(2 * points)
    )
    return "M" + " ".join(f"{r * math.sin(a):.1f} {-r * math.cos(a):.1f}" for r, a in corners) + "Z"


_LOOKS = {
    "red": ("#f0564f", "M0 5-4.6 0A2.7 2.7 0 0 1 0-3 2.7 2.7 0 0 1 4.6 0Z"),
    "orange": ("#fb9a3c", "M-4.5 0a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0Z"),
    "yellow": ("#f9e85c", _star(5, 5.6, 2.3)),
    "green": ("#5cc977", "M0-5 5 4H-5Z"),
    "blue": ("#5fb0fa", "M0-5.5Q4 0 4 1.5a4 4 0 0 1-8 0Q-4 0 0-5.5Z"),
    "purple": ("#b287f5", "M0-5.5 4.5 0 0 5.5-4.5 0Z"),
    "pink": ("#fda5d0", "M-4-4H4V4H-4Z"),
    "white": ("#f6f6f2", "M2.5-4.6A5 5 0 1 0 4.5 3 4.6 4.6 0 0 1 2.5-4.6Z"),
    "gold": ("#d9a521", _star(10, 5.6, 3.2)),
}


def _emblem(colour: str, x: float, y: float, fill: str, scale: float = 1) -> Shape:
    return path(_LOOKS[colour][1], fill=fill, transform=f"translate({x} {y}) scale({scale})")


def _flame(x: float, y: float) -> Art:
    """A flame that stands on (x, y)."""
    return art(
        circle(x, y - 7, 12, fill="#ffc94d", opacity=0.12),
        circle(x, y - 7, 8, fill="#ffc94d", opacity=0.18),
        path(
            f"M{x} {y}c-6-1-4.5-8 0-14.5 4.5 6.5 6 13.5 0 14.5Z", fill="#ffb02e", class_="flicker"
        ),
        path(f"M{x} {y}c-3-1-2-5 0-8 2 3 3 7 0 8Z", fill="#fff7cf"),
    )


def _blank(colour: str) -> Art:
    return art(
        rect(-23, -26, 48, 56, rx=7, fill="#000", opacity=0.35),
        rect(-24, -28, 48, 56, rx=7, fill=colour, stroke="#0005"),
    )


@cache
def face(tile: Tile) -> Art:
    """A face-up tile of 48 by 56."""
    if tile.colour == "soldier":
        return art(
            _blank("#47505e"),
            path("M-20-13Q-17-26-2-23L-5-17Q-13-18-15-10Z", fill="#e5534b"),
            path("M-17 10V-7a9 10 0 0 1 18-2V-4H-8V-1L1 1V12L-7 6V10Z", fill="#d3dae3"),
            text(tile.value, 12, -3, size=21, bold=True, fill=PAPER),
            text("soldier", 0, 20, size=10, bold=True, fill=PAPER),
        )
    wide = tile.value > 9
    return art(
        _blank(_LOOKS[tile.colour][0]),
        rect(-21, -25, 19 - 2 * wide, 38, rx=5, fill="#16233f"),
        rect(-15 - wide, -8, 7, 19, rx=1.5, fill=_LOOKS[tile.colour][0]),
        path(f"M{-11.5 - wide}-9c-5-1-4-7 0-13 4 6 5 12 0 13Z", fill="#ffc247"),
        text(tile.value, 10.5 - wide, -13, size=21 - 3 * wide, bold=True, fill=INK),
        _emblem(tile.colour, 10.5 - wide, 6, INK, 1.1),
        text(tile.colour, 0, 20, size=10, bold=True, fill=INK),
    )


def _arms(top: int) -> str:
    return "".join(
        f"M{-reach} {top}a{reach} {reach} 0 0 0 {2 * reach} 0" for reach in (4, 8, 12, 16)
    )


@cache
def back() -> Art:
    return art(
        _blank("#e9dcc0"),
        rect(-21, -25, 42, 50, rx=5, fill="#2b58a8"),
        path(_arms(-9) + "M0-13V16M-7 16H7", fill="none", stroke=BRASS, stroke_width=1.6),
    )


def cup_x(colour: str) -> float:
    """How far a colour's cup is from the stem."""
    index = COLOURS.index(colour) - 4
    return SPACING * (index + (index >= 0))


@cache
def menorah() -> Art:
    """Eight cups at the height of the origin, and the servant candle that lights them."""
    arms = "".join(
        f"M{-SPACING * step} 10a{SPACING * step} {10 * step + 2} 0 0 0 {2 * SPACING * step} 0"
        for step in range(1, 5)
    )
    outline = arms + "M0-12V60"
    cups = [
        art(
            path(
                f"M{cup_x(colour) - 10} 0h20v7q0 9-10 9t-10-9Z",
                fill="#101c36",
                stroke=BRASS,
                stroke_width=1.5,
            ),
            _emblem(colour, cup_x(colour), 7.5, _LOOKS[colour][0], 0.95),
        )
        for colour in COLOURS
    ]
    return art(
        path(outline, fill="none", stroke=DARK_BRASS, stroke_width=4.5),
        path(outline, fill="none", stroke=BRASS, stroke_width=2.4),
        path("M-26 66Q-22 59-4 57H4Q22 59 26 66Z", fill=BRASS, stroke=DARK_BRASS),
        rect(-2.5, -38, 5, 22, rx=1, fill=PAPER),
        path("M-6-17H6L3-10H-3Z", fill=BRASS),
        _flame(0, -38),
        *cups,
    )


@cache
def candle(tile: Tile) -> Art:
    """A lit candle that stands on the origin. A dearer one is taller."""
    height = 14 + 2.6 * tile.value
    is_gold = tile.colour == "gold"
    return art(
        _flame(0, round(-height - 1, 1)),
        rect(-8, -height, 16, height, rx=2.5, fill=_LOOKS[tile.colour][0]),
        rect(-8, -height, 4, height, rx=2, fill="#fff", opacity=0.25),
        *([_emblem("gold", 0, -height + 9, INK)] if is_gold else []),
        text(tile.value, 0, -9, size=12 if tile.value < 10 else 10.5, bold=True, fill=INK),
    )


@cache
def coin() -> Art:
    return art(
        circle(0.4, 1.3, 8, fill="#000", opacity=0.35),
        circle(0, 0, 8, fill=GOLD, stroke=DARK_BRASS),
        circle(0, 0, 5, fill="none", stroke=DARK_BRASS, opacity=0.6),
    )


def coins(count: int) -> Art:
    return stacks(count, GOLD, DARK_BRASS)


@cache
def empty_pile() -> Art:
    return art(rect(-24, -28, 48, 56, rx=7, fill="none", stroke="#fff5", stroke_dasharray="4 4"))


@cache
def screen() -> Art:
    """The folding screen that hides a rival's menorah and coins, 280 wide."""
    return art(
        path("M-140-29-92-34V31L-140 36Z", fill="#274a8c", stroke=BRASS),
        path("M140-29 92-34V31L140 36Z", fill="#203f79", stroke=BRASS),
        rect(-92, -34, 184, 65, fill="#2d559f", stroke=BRASS),
        rect(-87, -29, 174, 55, rx=3, fill="none", stroke=BRASS, opacity=0.5),
        path(_arms(-18) + "M0-22V3M-7 3H7", fill="none", stroke=BRASS, stroke_width=1.4),
        text("behind the screen", 0, 15, size=11, fill=FAINT),
    )
