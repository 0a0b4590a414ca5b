"""A bot's log for one match: capped, safe to store, and tied to games and moves."""

import codecs
import re
from typing import Literal

from bots.logs import CUT, LEFT_OUT, is_notice
from bots.match import LogEntry

_Kind = Literal["print", "traceback", "notice"]

# Control characters could drive the terminal of whoever reads the log, and databases refuse NUL.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_COLOUR = re.compile("\x1b\\[[0-9;]{0,20}m")
# Kept back from prints, so that a talkative bot's log still shows why it faulted.
_FAULT_RESERVE = 4096
# An entry takes room of its own, however short its text.
_LEAST_COST = 8
# A replay shows one move at a time, so a full log marks each move that it has no room for.
# Marks do not count towards its limit. After this many, it marks only each game.
_MOST_MARKED_MOVES = 10_000


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", _COLOUR.sub("", text).replace("\r\n", "\n"))


class Log:
    def __init__(self, limit: int) -> None:
        self.game: int | None = None
        self.action: int | None = None
        self._size = self._room = limit - len(CUT)
        self._reserve = min(_FAULT_RESERVE, limit // 8)
        self._entries: list[LogEntry] = []
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._is_cut = False
        self._marks = 0

    def write(self, output: bytes) -> None:
        """Add what the bot printed."""
        if self._is_cut:
            self._mark_gap()
        else:
            self._add("print", printable(self._decode(output)), self._room - self._reserve)

    def note(self, kind: _Kind, text: str) -> None:
        self._add(kind, text, self._room)

    def replace(self, entries: list[LogEntry]) -> None:
        self._entries = list(entries)
        kept = [e for e in entries if not is_notice(e, LEFT_OUT) and not is_notice(e, CUT)]
        self._room = self._size - sum(max(len(e.text.encode()), _LEAST_COST) for e in kept)
        self._marks = len(entries) - len(kept)
        self._is_cut = self._marks > 0

    def extend(self, entries: list[LogEntry]) -> None:
        """Add the log of later games, as far as it fits."""
        for entry in entries:
            self.game, self.action = entry.game, entry.action
            if is_notice(entry, CUT) or is_notice(entry, LEFT_OUT):
                self._mark_gap()
            elif entry.kind == "print":
                self.write(entry.text.encode())
            else:
                self.note(entry.kind, entry.text)

    def entries(self) -> list[LogEntry]:
        """In the order of the games, which need not be the order of play."""
        return sorted(self._entries, key=lambda entry: -1 if entry.game is None else entry.game)

    def _add(self, kind: _Kind, text: str, room: int) -> None:
        """Add as much as fits."""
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
            self._mark_gap()

    def _mark_gap(self) -> None:
        if self._is_cut and self._is_marked():
            return
        text = LEFT_OUT if self._is_cut else CUT
        self._entries.append(LogEntry(self.game, self.action, "notice", text))
        self._is_cut = True
        self._marks += 1

    def _is_marked(self) -> bool:
        last = self._entries[-1]
        if last.game != self.game or not (is_notice(last, LEFT_OUT) or is_notice(last, CUT)):
            return False
        return last.action == self.action or self._marks >= _MOST_MARKED_MOVES
