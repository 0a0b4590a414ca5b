"""The table of a game that has no drawing: the latest move, and each seat's view in words."""

import textwrap
from collections.abc import Iterator
from typing import Any

from games.drawing.moment import Moment
from games.drawing.props import FAINT, GOLD, bubble, label
from games.drawing.scene import CENTRE, HEADER, Piece, Place, Table
from games.drawing.shapes import Art
from games.view import View

_LINE = 22
_COLUMNS = 32


def table(start: Moment[Any]) -> Table:
    height = HEADER + 12 + _LINE * max(1, len(_own_fields(start.view)))
    return Table(centre=(360, 64), mat=(360, height), cloth="#24505c")


def pieces(moment: Moment[Any]) -> Iterator[Piece]:
    middle = Place(CENTRE, 180, 32)
    if moment.before is not None:
        move = moment.view.history[-1]
        said = bubble(f"seat {move.seat}: {move.action}"[:_COLUMNS])
        yield Piece(
            f"move {moment.number}", said, middle, 1.3, comes_from=Place(move.seat, 180, 15)
        )
    for seat, view in enumerate(moment.views):
        # Which fields are private is not known, so a rival is shown none of them.
        secret = None if moment.is_over else seat
        for row, (name, value) in enumerate(_own_fields(view).items()):
            at = Place(seat, 14, HEADER + 16 + row * _LINE)
            yield Piece(f"name {seat} {row}", label(name, colour=FAINT, anchor="start"), at)
            for line, (down, words) in enumerate(_value(value)):
                where = at.shifted(108, down)
                yield Piece(f"value {seat} {row} {line}", words, where, secret_of=secret)
            if not moment.is_over:
                yield Piece(f"cover {seat} {row}", label("?"), at.shifted(112, 0), cover_of=seat)


def options(view: View) -> str:
    chosen = {name: value for name, value in view.options.items() if value not in (None, [])}
    return ", ".join(f"{name.replace('_', ' ')}: {_words(value)}" for name, value in chosen.items())


def _own_fields(view: View) -> dict[str, object]:
    names = [name for name in view.__struct_fields__ if name not in View.__struct_fields__]
    return {name.replace("_", " ")[:16]: getattr(view, name) for name in names}


def _value(value: object) -> list[tuple[float, Art]]:
    """Lines of text with their offsets. A long value takes two small lines."""
    words = _words(value)
    if len(words) <= _COLUMNS - 6:
        return [(0, label(words, 14, GOLD, "start", bold=True))]
    lines = textwrap.wrap(words, _COLUMNS + 14, max_lines=2, placeholder=" …")
    top = -5 * (len(lines) - 1)
    return [(top + 10 * row, label(line, 9.5, GOLD, "start")) for row, line in enumerate(lines)]


def _words(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_words, value))}]"
    return "–" if value is None else str(value)
