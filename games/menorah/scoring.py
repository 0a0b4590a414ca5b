"""What a player's tiles and coins are worth."""

from collections.abc import Iterable

from games.menorah.tiles import Tile

__all__ = ["FULL_BONUS", "PLACES", "places", "score"]

PLACES = 8
FULL_BONUS = 5


def places(tiles: Iterable[Tile]) -> list[Tile]:
    """The tiles that stand on a menorah: the best of each colour, then gold in the gaps."""
    best: dict[str, Tile] = {}
    gold = []
    for tile in tiles:
        colour = tile.colour
        if colour == "gold":
            gold.append(tile)
        elif colour != "soldier" and (colour not in best or tile.value > best[colour].value):
            best[colour] = tile
    if len(best) + len(gold) > PLACES:
        gold.sort(key=lambda tile: -tile.value)
    return [*best.values(), *gold][:PLACES]


def score(tiles: Iterable[Tile], coins: int, scoring: str = "advanced") -> int:
    """One player's score for a round."""
    menorah = places(tiles)
    if scoring == "basic":
        return len(menorah)
    value = sum([tile.value for tile in menorah])
    return value + min(coins, value // 2) + (FULL_BONUS if len(menorah) == PLACES else 0)
