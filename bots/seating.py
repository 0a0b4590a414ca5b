"""Who sits where, and on which deal: all of it follows from the match's seed.

Anyone who is given the seed can work these out again, on any version of Python, so they must
never change.
"""

import functools
import hashlib
from collections.abc import Iterator, Mapping
from typing import Any

from games import Game


def block_size(game: Game, players: int, options: Mapping[str, Any]) -> int:
    """How many games share a deal: those from `k * block_size` up to the next multiple."""
    return players if game.dealing == "rotated" or game.opening_length(options) else 1


def balanced_games(players: int) -> int:
    """In a multiple of this many games, each bot has each seat and follows each rival equally.

    Seats alone are balanced in any multiple of `players`.
    """
    return len(_design(players))


def seating(seed: bytes, players: int, number: int) -> tuple[int, ...]:
    """For each seat in game `number`, the index of its player."""
    design = _design(players)
    cycle, row = divmod(number, len(design))
    # Drawn for each cycle, so that an unfinished one favours nobody by their place in the list.
    order = _permutation(seed, f"seating {cycle}", players)
    return tuple(order[place] for place in design[row])


def deal(seed: bytes, game: Game, players: int, options: Mapping[str, Any], number: int) -> bytes:
    """The secret that `Game.start` takes for game `number`."""
    return _derive(seed, f"deal {number // block_size(game, players, options)}")


def anonymous_numbers(seed: bytes, players: int) -> tuple[int, ...]:
    """For each player, the number by which the bots know it."""
    return _permutation(seed, "numbers", players)


def bot_seed(seed: bytes, player: int) -> bytes:
    """What seeds a bot's own random numbers. It reveals nothing of the seed or the deals."""
    return _derive(seed, f"bot {player}")


def _derive(seed: bytes, label: str) -> bytes:
    key = hashlib.sha256(seed).digest()
    return hashlib.blake2b(label.encode(), key=key, digest_size=32).digest()


def _permutation(seed: bytes, label: str, size: int) -> tuple[int, ...]:
    stream = hashlib.shake_256(_derive(seed, label)).digest(8 * size)
    return tuple(sorted(range(size), key=lambda index: stream[8 * index : 8 * index + 8]))


@functools.cache
def _design(players: int) -> list[list[int]]:
    """Blocks of `players` rows. Within a block, everyone has every seat once."""
    if players == 4:
        # No three circles of four hold each ordered pair once. The field of four elements does it.
        orders = [0, 1, 2, 3], [0, 2, 3, 1], [0, 3, 1, 2]
        return [[place ^ shift for place in order] for order in orders for shift in range(4)]
    return [
        circle[shift:] + circle[:shift] for circle in _circles(players) for shift in range(players)
    ]


def _circles(players: int) -> Iterator[list[int]]:
    """Orders round the table, in which each player follows each other equally often."""
    if all(players % divisor for divisor in range(2, players)):
        for step in range(1, max(players, 2)):
            yield [step * place % players for place in range(players)]
        return
    # Walecki's construction: one player stays put while a zigzag through the others turns.
    others = players - 1
    zigzag = [(place + 1) // 2 * (1 if place % 2 else -1) for place in range(others)]
    for turn in range(others):
        circle = [others, *((turn + offset) % others for offset in zigzag)]
        yield circle
        yield circle[::-1]
