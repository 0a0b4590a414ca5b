"""What the browser is sent to show one game. It is internal: scripts and Python change together."""

from typing import Any

import msgspec

from games.drawing import Table
from games.records import Fault

DrawnArt = list[tuple[str, dict[str, str | float], str]]
DrawnPiece = dict[str, Any]
"""A `Piece` without its default fields, and with an index into `Animation.art` for each art."""


class Frame(msgspec.Struct, omit_defaults=True):
    move: int
    """How many moves have been played."""
    words: str
    scores: list[int | None]
    """None where a score is kept from the person who plays."""
    seat: int | None = None
    """Who has just moved. None in a frame that announces a round, a sequel or the result."""
    aside: str = ""
    turn: int | None = None
    round: int = 0
    quiet: bool = False
    opening: bool = False
    """The move was drawn at random."""
    sealed: list[int] = []
    """The indexes of those faults' actions that are still sealed from the seat that watches."""
    reveals: bool = False
    sequel: bool = False
    open: bool = False
    """A round has ended, so every seat may see every score."""
    put: list[DrawnPiece] = []
    drop: list[str] = []
    fly: list[DrawnPiece] = []


class Name(msgspec.Struct):
    label: str
    short: str


class Swing(msgspec.Struct, omit_defaults=True):
    frame: int
    seat: int
    change: int
    """In the seat's score."""
    chance: float | None = None
    """The change in its chance of winning, if that is what makes it a swing."""


class Result(msgspec.Struct):
    scores: list[int]
    ranks: list[int]
    parts: list[dict[str, int]]


class Insight(msgspec.Struct, omit_defaults=True):
    """For a bot's owner alone: one decision, or what the bot printed before or after the game."""

    frame: int
    seat: int
    when: str
    log: list[tuple[str, str]] = []
    answer: str | None = None
    seconds: float | None = None
    view: dict[str, str] | None = None
    command: str | None = None


class Animation(msgspec.Struct):
    title: str
    table: Table
    lower_is_better: bool
    seats: list[Name]
    faults: list[Fault]
    knows_own_score: bool
    has_rounds: bool
    target: str
    knows_all_scores: bool = False
    art: list[DrawnArt] = []
    frames: list[Frame] = []
    seen_by: list[list[Frame]] = []
    """In a game with sealed moves, the frames for watching as each seat."""
    chances: list[list[float]] = []
    """Of winning, by frame and seat. Never for a person who plays."""
    swings: list[Swing] = []
    result: Result | None = None
    insights: list[Insight] = []
