"""The cards, and what they count."""

from collections.abc import Collection

__all__ = ["CARDS", "DECK_SIZE", "added_points", "points"]

CARDS = range(3, 36)
DECK_SIZE = 24


def points(cards: Collection[int]) -> int:
    """What a hand counts before chips: the lowest card of each run."""
    return sum([card for card in cards if card - 1 not in cards])


def added_points(card: int, cards: Collection[int]) -> int:
    """How much taking `card` changes a hand's points. Negative if it lowers or joins runs."""
    added = 0 if card - 1 in cards else card
    return added - (card + 1) if card + 1 in cards else added
