"""What the referee is asked to play, and what it hands back."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import msgspec

from bots.repeats import Fingerprint
from bots.submission import Submission
from games import Game
from games.records import FaultKind, Record

Cause = Literal[
    "exception",  # crash: the bot raised; see `exception`, `message`, `file`, `line`
    "no-act",  # crash: the entry file defines no callable `act`
    "signature",  # crash: `act` or `game_over` cannot be called with one argument
    "missing-module",  # crash: `module` is not something that a bot may import
    "input",  # crash: the bot read standard input
    "exit",  # crash: the process ended, by sys.exit(), os._exit() or a signal
    "protocol",  # crash: the bot wrote to the referee's channel
    "answer",  # illegal: `answer` is not among `legal_actions`
    "cpu",  # timeout: it used up its CPU time
    "blocked",  # timeout: it slept or waited for too long
    "memory",  # memory: it went over its limit
]

LONGEST_TIME_MS = 3_600_000
_MOVES_ON_THE_CLOCK = 200


class Limits(msgspec.Struct, frozen=True):
    """What each bot may use."""

    time_ms: int = 500
    """CPU time per game, or per round in a game of several rounds."""
    load_ms: int = 2000
    """CPU time to import the bot."""
    memory_mb: int = 256
    """Memory beyond the bare runtime."""
    log_kb: int = 64
    """Log kept per match."""
    move_ms: int | None = None
    """CPU time for one decision. Both clocks run."""


def limits_for(game: Game, chosen: Mapping[str, int | None] | None = None) -> Limits:
    """The chosen limits, then the game's own, then the usual ones. `move_ms=0` means none."""
    values = msgspec.structs.asdict(Limits())
    for layer in (game.limits, chosen or {}):
        given = {name: value for name, value in layer.items() if value is not None}
        if given.get("move_ms") and "time_ms" not in given:
            # Whoever sets only a clock for each move does not expect the other to run out first.
            roomy = min(_MOVES_ON_THE_CLOCK * given["move_ms"], LONGEST_TIME_MS)
            given["time_ms"] = max(values["time_ms"], roomy)
        values |= given
    return msgspec.convert(values | {"move_ms": values["move_ms"] or None}, Limits)


class Player(msgspec.Struct, frozen=True):
    """A bot at the table. Only the person in `Referee.resume` has no submission."""

    label: str
    submission: Submission | None


class MatchSpec(msgspec.Struct, frozen=True):
    """All that decides a match: the same spec gives the same games."""

    game: str
    options: Mapping[str, Any]
    players: Sequence[Player]
    games: int
    seed: bytes
    limits: Limits = Limits()
    match: str | int = "local"
    """Written into each record, and otherwise unused."""
    rules: int | None = None
    """By default, the latest."""
    stops_on_repeats: bool = False
    """Whether it ends early, with seats still balanced, once its games only repeat each other."""
    packages: tuple[str, ...] = ()
    """What bots may import besides numpy, by the names that pip knows."""
    is_check: bool = False
    """Without a sandbox, bots are then refused what the sandbox would refuse them."""


class GameResult(msgspec.Struct):
    record: Record
    seating: tuple[int, ...]
    """For each seat, an index into the spec's players."""
    move_times: bytes
    """A byte per action; `move_seconds` decodes it."""
    games_per_deal: int = 1
    fingerprint: Fingerprint | None = None


class LogEntry(msgspec.Struct):
    """A piece of a bot's log. `text` is the bot's own, but safe to store."""

    game: int | None
    """Counted from 0; None while the bot was first loading."""
    action: int | None
    """The index of the action being decided; None while loading and in `game_over`."""
    kind: Literal["print", "traceback", "notice"]
    text: str


class Failure(msgspec.Struct, kw_only=True):
    """A fault in detail. Its texts come from the bot: safe to store, but not to trust."""

    kind: FaultKind
    cause: Cause
    stage: Literal["load", "act", "game_over"]
    message: str
    """The exception's message if there was one, else a sentence from the referee."""
    game: int | None = None
    action: int | None = None
    exception: str | None = None
    """The exception's type, such as "KeyError"."""
    file: str | None = None
    """The innermost of the bot's own files in the traceback, as named in the submission."""
    line: int | None = None
    traceback: str = ""
    """As Python prints it, with the bot's source lines and without the runner's frames."""
    module: str | None = None
    answer: str | None = None
    """The repr of an illegal answer."""
    legal_actions: tuple[str, ...] = ()
    python: str = ""
    """The version that ran the bot, such as "3.12.4"."""
    remedy: str = ""
    """Advice that depends on the bot's other files, where there is some."""
    packages: tuple[str, ...] = ()
    """What the match offered besides numpy."""


class PlayerReport(msgspec.Struct):
    log: list[LogEntry]
    cpu_seconds: float
    """CPU time used after loading."""
    faults: dict[str, int]
    """Games faulted, by kind. Kinds that did not occur are left out."""
    failure: Failure | None
    """The first fault."""
    starting_seconds: float = 0.0
    """Wall time that went into starting and loading it."""
    was_stopped: bool = False
    """Whether its process had to be ended early, which can bear on the match's later games."""


class MatchResult(msgspec.Struct):
    games: list[GameResult]
    players: list[PlayerReport]
    """In the order of the spec's players."""
    seconds: float
    sandboxed: bool
    is_cut_short: bool = False
    """Whether the caller's `is_enough` ended it early."""


class BotSoFar(msgspec.Struct):
    """What a bot has done in a game with a person. Its process ends with each turn."""

    report: PlayerReport
    decisions: dict[int, int]
    """The CPU nanoseconds of each, by the index of its action."""


class Resumed(MatchResult, kw_only=True):
    """A game with a person in it, up to that person's next decision or the end."""

    bots: list[BotSoFar]

    @property
    def game(self) -> GameResult:
        return self.games[0]

    @property
    def is_over(self) -> bool:
        return bool(self.game.record.ranks)


class MatchStopped(Exception):
    """The caller's `should_stop` ended a match early."""


# Stored with every match, so the scale is fixed. Quick moves all share one value, and so compress.
_QUICK_NS = 250_000
_STEPS_PER_DOUBLING = 2


def unique_labels(names: Iterable[str]) -> list[str]:
    """The names in order, with `#2`, `#3` and so on after a repeat."""
    labels: list[str] = []
    for name in names:
        label, count = name, 1
        while label in labels:
            count += 1
            label = f"{name}#{count}"
        labels.append(label)
    return labels


def move_byte(nanoseconds: int | None) -> int:
    """Encode the CPU time of a decision. None is for an action that no bot decided."""
    if nanoseconds is None:
        return 0
    if nanoseconds < _QUICK_NS:
        return 1
    return min(255, 2 + int(_STEPS_PER_DOUBLING * math.log2(nanoseconds / _QUICK_NS)))


def move_seconds(byte: int) -> float | None:
    """Decode a move's CPU time, to within 20%.

    None means that no bot decided (a forced move, a stand-in or a person), and 0.0 means
    under a quarter of a millisecond.
    """
    if byte == 0:
        return None
    if byte == 1:
        return 0.0
    return _QUICK_NS / 1e9 * math.pow(2, (byte - 1.5) / _STEPS_PER_DOUBLING)
