"""Telling a game that is played again from games that only happen to be alike.

Without a shuffle, a game starts from its seating and its opening. If the bots at a table have only
ever played one game from each start, playing it again shows nothing. As soon as one start has led
to two games, someone there draws at random, and all that table's games are evidence, alike or not.
Counting only the different ones would favour rare results.
"""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from games import Game
from games.records import Record

# A bot that strays in one game in ten goes unseen for this long 4% of the time.
ENOUGH_REPEATS = 30
# Few openings come back often, but more games are worth playing while many are still new.
_REPEATS_PER_GAME = 3


class Fingerprint(NamedTuple):
    """Of a game without a shuffle."""

    opening: int
    seating: tuple[int, ...]
    """For each seat, a number for its player."""
    moves: int


def digest(value: object) -> int:
    """Short enough to stay exact in JSON."""
    encoded = msgspec.json.encode(value, order="sorted")
    return int.from_bytes(hashlib.blake2b(encoded, digest_size=6).digest())


def fingerprint(
    record: Record, opening_length: int, seating: tuple[int, ...]
) -> Fingerprint | None:
    if record.shuffles:
        return None
    opening = digest([record.game, record.options, record.actions[:opening_length]])
    faults = [(fault.seat, fault.kind) for fault in record.faults]
    return Fingerprint(opening, seating, digest([record.actions, faults]))


def all_or_none(fingerprints: Iterable[Fingerprint | None]) -> list[Fingerprint] | None:
    """A game that shuffles only now and then still has chance."""
    found = []
    for each in fingerprints:
        if each is None:
            return None
        found.append(each)
    return found


class Repeats(msgspec.Struct):
    """What one table has played so far. It is stored, so its fields keep their names."""

    moves_by_start: dict[str, int] = {}
    count: int = 0
    """Games that repeated an earlier one."""
    is_varied: bool = False

    def note(self, fingerprints: Iterable[Fingerprint]) -> list[bool]:
        """By game, whether it counts. If the table turns out to vary, so do its earlier repeats."""
        games, counts = list(fingerprints), []
        for opening, seating, moves in () if self.is_varied else games:
            start = f"{digest([opening, seating]):x}"
            counts.append(start not in self.moves_by_start)
            if self.moves_by_start.setdefault(start, moves) != moves:
                self.is_varied = True
        if self.is_varied:
            self.moves_by_start, self.count = {}, 0
            return [True] * len(games)
        self.count += counts.count(False)
        return counts

    @property
    def is_exhausted(self) -> bool:
        """Whether more games would be a waste."""
        return self.count >= max(ENOUGH_REPEATS, _REPEATS_PER_GAME * len(self.moves_by_start))


def remedy(game: Game) -> str:
    if game.opening is None:
        return (
            f"{game.title} has no random openings. Its author can add a line such as opening=4 to "
            "its Game(...), and install it again with arena add-game."
        )
    return "Raise the option opening, so that games start from more positions."
