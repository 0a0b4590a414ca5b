"""A bot's log for one match: capped, safe to store, and tied to games and moves."""

import codecs
import re
from typing import Literal

from bots.match import LogEntry

_Kind = Literal["print", "traceback", "notice"]

# Control characters could drive the terminal of whoever reads the log, and databases refuse NUL.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_COLOUR = re.compile("\x1b\\[[0-9;]{0,20}m")
# Kept back from prints, so that a talkative bot's log still shows why it faulted.
_FAULT_RESERVE = 4096
_CUT = "[The log is cut here: it reached its limit.]\n"
# An entry takes room of its own, however short its text.
_LEAST_COST = 8


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", _COLOUR.sub("", text).replace("\r\n", "\n"))


class Log:
    def __init__(self, limit: int) -> None:
        self.game: int | None = None
        self.action: int | None = None
        self._size = self._room = limit - 2 * len(_CUT)
        self._reserve = min(_FAULT_RESERVE, limit // 8)
        self._entries: list[LogEntry] = []
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._prints_are_cut = self._is_full = False

    def write(self, output: bytes) -> None:
        """Add what the bot printed."""
        if not self._prints_are_cut and not self._is_full:
            text = printable(self._decode(output))
            self._prints_are_cut = not self._add("print", text, self._room - self._reserve)

    def note(self, kind: _Kind, text: str) -> None:
        if not self._is_full:
            self._is_full = not self._add(kind, text, self._room)

    def replace(self, entries: list[LogEntry]) -> None:
        self._entries, self._is_full = list(entries), False
        self._room = self._size - sum(max(len(e.text.encode()), _LEAST_COST) for e in entries)
        self._prints_are_cut = any((e.kind, e.text) == ("notice", _CUT) for e in entries)

    def entries(self) -> list[LogEntry]:
        """In the order of the games, which need not be the order of play."""
        return sorted(self._entries, key=lambda entry: -1 if entry.game is None else entry.game)

    def _add(self, kind: _Kind, text: str, room: int) -> bool:
        """Add as much as fits, and say whether that was all."""
        data = text.encode()
        fits = len(data) <= room
        if kept := text if fits else data[: max(room, 0)].decode(errors="ignore"):
            self._room -= max(len(kept.encode()), _LEAST_COST)
            last = self._entries[-1] if self._entries else None
            if last and (last.game, last.action, last.kind, kind) == (
                (self.game, self.action, "print", "print")
            ):
                last.text += kept
            else:
                self._entries.append(LogEntry(self.game, self.action, kind, kept))
        if not fits:
            self._entries.append(LogEntry(self.game, self.action, "notice", _CUT))
        return fits
