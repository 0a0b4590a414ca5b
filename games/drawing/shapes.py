"""SVG shapes as plain values. One unit is about one pixel on a phone."""

from typing import Literal

import msgspec

Attribute = str | float


class Shape(msgspec.Struct, frozen=True, cache_hash=True):
    """One SVG element. Make it with `rect`, `circle`, `path` or `text`."""

    tag: Literal["rect", "circle", "path", "text"]
    attributes: tuple[tuple[str, Attribute], ...]
    words: str = ""


class Art(msgspec.Struct, frozen=True, cache_hash=True):
    """The picture of one piece, drawn around the point (0, 0). Equal art is sent only once."""

    shapes: tuple[Shape, ...]


def art(*parts: Shape | Art) -> Art:
    """Stack shapes and other art, the first at the bottom."""
    shapes: list[Shape] = []
    for part in parts:
        shapes.extend(part.shapes if isinstance(part, Art) else [part])
    return Art(tuple(shapes))


def rect(x: float, y: float, width: float, height: float, **style: Attribute) -> Shape:
    """`style` takes SVG attributes, with `_` for `-`: `fill`, `stroke_width`, `rx`, `opacity`."""
    return Shape("rect", _attributes(x=x, y=y, width=width, height=height, **style))


def circle(x: float, y: float, radius: float, **style: Attribute) -> Shape:
    return Shape("circle", _attributes(cx=x, cy=y, r=radius, **style))


def path(outline: str, **style: Attribute) -> Shape:
    """`outline` is SVG path data. `class_="flicker"` makes any shape waver like a flame."""
    return Shape("path", _attributes(d=outline, **style))


def text(
    words: object,
    x: float = 0,
    y: float = 0,
    *,
    size: float = 13,
    anchor: Literal["start", "middle", "end"] = "middle",
    bold: bool = False,
    **style: Attribute,
) -> Shape:
    """One line, centred vertically on `y`. It is always shown as text, never as markup."""
    if bold:
        style["font_weight"] = 700
    attributes = _attributes(x=x, y=y, font_size=size, text_anchor=anchor, **style)
    return Shape("text", attributes, str(words))


def _attributes(**named: Attribute) -> tuple[tuple[str, Attribute], ...]:
    return tuple(
        (name.rstrip("_").replace("_", "-"), round(value, 2) if isinstance(value, float) else value)
        for name, value in named.items()
    )
