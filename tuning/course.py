"""What the master of each game trains on."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bots.house.master.lookahead import Features, Positions
from bots.house.master.network import Array
from games import Game

DIALS = 8
"""How many numbers, each drawn from 0 to 1, make up the style of a rule-based rival."""


@dataclass(frozen=True, kw_only=True)
class Course:
    game: Game
    positions: type[Positions]
    features: Features
    expert: Path
    """The expert's weights."""
    hidden: tuple[int, ...]
    other_sizes: Mapping[int, int]
    """How often to train at each table size, beside the ladder's."""
    first_view: Callable[[int, random.Random], Any]
    """Draws options, and gives the start of a round for that many players."""
    by_rule: Callable[[Any, Array], Array]
    """The slots' likings for a family of rule-based rivals, given the mover's dials."""
    length: int
    """About how many moves a round has."""
    kept: float
    """The share of positions learned from. All of the master's close calls are added."""
