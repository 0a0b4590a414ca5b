"""Turns what went wrong with a bot into a `Failure` that is safe to store and show."""

import platform
import signal
from typing import Literal

from bots import remedies
from bots.match import Cause, Failure, Limits
from bots.protocol import Problem, Reply
from bots.referee.log import printable
from bots.submission import Submission
from games.records import FaultKind
from sandbox import Stopped

Trouble = Stopped | Reply | None
"""What came in place of the reply that was due."""

_KINDS: dict[Cause, FaultKind] = {
    "answer": "illegal",
    "cpu": "timeout",
    "blocked": "timeout",
    "memory": "memory",
}
_WINDOWS_CRASHES = {
    0xC0000005: "access violation",
    0xC000001D: "illegal instruction",
    0xC0000094: "division by zero",
    0xC00000FD: "stack overflow",
    0xC0000409: "aborted",
}
_MAX_TRACEBACK, _MAX_TEXT, _MAX_LINE = 8000, 1000, 10**8


def is_fatal(trouble: Trouble) -> bool:
    """Whether the bot needs a new process. After an exception, it can play on in this one."""
    return not isinstance(trouble, Problem) or trouble.cause == "memory"


def describe(
    trouble: Trouble,
    stage: Literal["load", "act", "game_over"],
    exit_status: int,
    submission: Submission,
    limits: Limits,
    by_move: bool = False,
) -> Failure:
    """`by_move` says that the move's clock was to run out before the game's."""
    cause: Cause = "protocol"
    if isinstance(trouble, Stopped | Problem):
        cause = trouble.reason if isinstance(trouble, Stopped) else trouble.cause
    limit_ms = limits.load_ms if stage == "load" else limits.time_ms
    allowance = f"{limit_ms} ms of CPU time"
    if by_move:
        allowance = f"{limits.move_ms} ms of CPU time for one move"
    sentences = {
        "cpu": f"It used more than its {allowance}.",
        "blocked": "It slept or waited for too long.",
        "memory": f"It needed more than its {limits.memory_mb} MB of memory.",
        "protocol": "It sent the referee something that is not an answer.",
        "answer": "Its answer is not a legal action.",
        "exit": _ending(exit_status),
    }
    failure = Failure(
        kind=_KINDS.get(cause, "crash"),
        cause=cause,
        stage=stage,
        message=sentences.get(cause, ""),
        python=platform.python_version(),
    )
    if isinstance(trouble, Problem):
        if trouble.message and cause != "memory":
            failure.message = printable(trouble.message[:_MAX_TEXT])
        failure.traceback = printable(trouble.traceback[-_MAX_TRACEBACK:])
        failure.exception = _short(trouble.exception)
        failure.module = _short(trouble.module)
        failure.answer = _short(trouble.answer)
        file = (trouble.file or "").replace("\\", "/")
        if file in submission.files:
            failure.file = file
            failure.line = trouble.line if 0 < (trouble.line or 0) < _MAX_LINE else None
        path = trouble.path and trouble.path[:_MAX_TEXT]
        failure.remedy = printable(remedies.find(failure, path, submission))
    return failure


def log_entry(failure: Failure) -> tuple[Literal["traceback", "notice"], str]:
    if failure.traceback:
        return "traceback", failure.traceback
    text = failure.message
    if failure.cause == "answer":
        legal = ", ".join(failure.legal_actions)
        text = f"act returned {failure.answer}, but the legal actions were: {legal}."
    return "notice", f"Fault ({failure.kind}): {text}\n"


def _short(text: str | None) -> str | None:
    return text and printable(text[:_MAX_TEXT])


def _ending(status: int) -> str:
    if crash := _WINDOWS_CRASHES.get(status):
        return f"Its process crashed: {crash} (Windows status 0x{status:X})."
    if status >= 0 or -status not in signal.valid_signals():
        return f"Its process ended with status {status}."
    if signal.strsignal(-status) == "Killed":
        return "Its process was killed, or closed its line to the referee."
    return f"Its process was ended by a signal: {signal.strsignal(-status)}."
