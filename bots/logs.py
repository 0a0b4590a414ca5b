"""Reading a bot's log: where it ran out of room, and which fault each game had."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bots.match import LogEntry

# Stored logs hold these texts, so they are fixed.
CUT = "[The log is cut here: it reached its limit.]\n"
LEFT_OUT = "[Left out: the log was already full.]\n"
_FAULT_NOTICE = re.compile(r"Fault \(\w+\): (.*)")

_FRAME = re.compile(r'^  File "([^"\n]+)", line (\d{1,9})\b', re.MULTILINE)
_EXCEPTION = re.compile(r"^[\w.<>]+(?=:|$)", re.MULTILINE)
_ANSWER = re.compile(r"(act returned .*), but the legal actions")


def is_notice(entry: LogEntry, text: str) -> bool:
    """A bot may print the same words, but cannot make a notice."""
    return entry.kind == "notice" and entry.text == text


def overflow(log: Iterable[LogEntry]) -> str:
    """A sentence on what a full log lacks, or nothing if it had room."""
    if (cut := next((entry for entry in log if is_notice(entry, CUT)), None)) is None:
        return ""
    moment = "while the bot was loading" if cut.game is None else f"in game {cut.game + 1}"
    return f"The log reached its limit {moment}, and lacks all that was printed after that."


def without_repeats(log: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """For reading from top to bottom: a game says only once that something is left out."""
    told: set[int | None] = set()
    for entry in log:
        is_gap = is_notice(entry, LEFT_OUT)
        if not (is_gap and entry.game in told):
            yield entry
        if is_gap or is_notice(entry, CUT):
            told.add(entry.game)


class Mistake(NamedTuple):
    """What faults that one change would mend have in common. Its texts are the bot's own."""

    cause: str
    file: str | None = None
    line: int | None = None


def fault_entries(log: Iterable[LogEntry]) -> dict[int, LogEntry]:
    """By game, the entry about the fault that lost it, if the log holds that whole."""
    found: dict[int, LogEntry] = {}
    for entry in log:
        is_fault = _FAULT_NOTICE.match(entry.text) if entry.kind == "notice" else None
        if (is_fault or entry.kind == "traceback") and entry.text.endswith("\n"):
            found.setdefault(entry.game or 0, entry)
    return found


def mistake_in(text: str) -> Mistake:
    """From a fault's entry. Values differ from game to game, so they are no part of it."""
    if notice := _FAULT_NOTICE.match(text):
        if answer := _ANSWER.match(notice[1]):
            return Mistake(re.sub(r"\d+", "…", answer[1]))
        return Mistake(notice[1].removesuffix("."))
    frames = list(_FRAME.finditer(text))
    raised = _EXCEPTION.search(text, frames[-1].end() if frames else 0)
    cause = raised[0] if raised else "An exception"
    # Only the bot's own files have relative paths.
    own = [frame for frame in frames if not frame[1].startswith(("/", "<"))]
    return Mistake(cause, own[-1][1], int(own[-1][2])) if own else Mistake(cause)
