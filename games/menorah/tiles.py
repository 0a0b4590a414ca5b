"""The 44 tiles."""

__all__ = ["CHEAP_COLOURS", "COLOURS", "EXPENSIVE_COLOURS", "TILES", "Tile"]

CHEAP_COLOURS = ("red", "orange", "yellow", "green")
EXPENSIVE_COLOURS = ("blue", "purple", "pink", "white")
COLOURS = CHEAP_COLOURS + EXPENSIVE_COLOURS


class Tile(str):
    """A tile is its name, such as "red4", and compares equal to it."""

    __slots__ = ("colour", "value")

    colour: str
    """One of the eight `COLOURS`, or "gold", or "soldier"."""
    value: int
    """2 to 10."""

    def __new__(cls, name: str) -> "Tile":
        if name not in _BY_NAME:
            tile = super().__new__(cls, name)
            tile.colour = name.rstrip("0123456789")
            tile.value = int(name.removeprefix(tile.colour))
            _BY_NAME[name] = tile
        return _BY_NAME[name]


_BY_NAME: dict[str, Tile] = {}


TILES = tuple(
    Tile(f"{colour}{value}")
    for colours, values in (
        (CHEAP_COLOURS, range(2, 7)),
        (EXPENSIVE_COLOURS, range(5, 9)),
        (["gold"], [9, 9, 10, 10]),
        (["soldier"], [4, 4, 6, 6]),
    )
    for colour in colours
    for value in values
)
