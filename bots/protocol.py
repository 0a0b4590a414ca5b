"""What the referee and a bot's runner say to each other.

    referee (MessagePack)                     runner (a line of JSON)
    Setup                                     PREPARED, before any of the bot's code has run
    LOAD                                      Ready or Problem
    a view, with only the moves not yet seen  a number or Problem

The number is a question's ticket plus the index of the chosen action. Both sides count tickets,
so a stray line cannot pass for the answer to a later question.

NEEDS_PACKAGES may come in place of any reply after LOAD. The referee then starts the bot again, in
a process that has them.

Moves that were sealed are sent again, since they may have been revealed. TAKE_BACK says how many.
"""

from typing import Literal

import msgspec

from sandbox.host import Mode

TICKET_STEP = 1 << 16
PREPARED = b"true\n"
NEEDS_PACKAGES = b'"packages"\n'
LOAD = msgspec.msgpack.encode("load")
# MessagePack never uses this byte. Four more follow it, with a number of moves, and then a view.
TAKE_BACK = 0xC1
# A note on an exception, and so the end of its traceback.
BETWEEN_TURNS = "A signal handler raised this between the bot's turns."

ReportedCause = Literal[
    "exception", "no-act", "signature", "missing-module", "input", "exit", "answer", "memory"
]


class Setup(msgspec.Struct, array_like=True):
    game: str
    entry: str
    seed: bytes
    first_game: int
    rules: int | None = None
    packages: tuple[str, ...] = ()
    awaited: tuple[str, ...] = ()
    """Modules that it may import, but that this process has not loaded."""
    mode: Mode = "landlock"
    is_check: bool = False


class Ready(msgspec.Struct, tag="ready"):
    wants_game_over: bool


class Problem(msgspec.Struct, tag="problem"):
    """A fault as the bot's own process tells it. `Failure` explains the fields."""

    cause: ReportedCause
    message: str = ""
    exception: str | None = None
    file: str | None = None
    line: int | None = None
    traceback: str = ""
    module: str | None = None
    answer: str | None = None
    path: str | None = None
    """The file that it could not open."""


Reply = int | Ready | Problem

_decode = msgspec.json.Decoder(Reply).decode


def read_reply(line: bytes) -> Reply | None:
    """None for anything that the runner would not have sent."""
    try:
        reply: Reply = _decode(line)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return None
    return reply


def reply_line(reply: Ready | Problem) -> bytes:
    return msgspec.json.encode(reply) + b"\n"
