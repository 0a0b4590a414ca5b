"""A bot's standard streams, and stand-ins for what the kernel would refuse obscurely."""

import _thread
import contextlib
import errno
import io
import mmap
import os
import subprocess
import sys
import threading
from typing import Any, NoReturn, Self

from bots.runner.problems import InputError

_STARTERS = {
    _thread: ["start_new", "start_new_thread"],
    threading.Thread: ["start"],
    subprocess.Popen: ["_execute_child"],
    # A pipe is the first thing that subprocess and multiprocessing ask for.
    os: ["fork", "forkpty", "system", "posix_spawn", "posix_spawnp", "execv", "execve", "pipe"],
}


class _NoInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> NoReturn:
        raise InputError("a bot has no standard input")


class _PrivateMap(mmap.mmap):
    """The kernel refuses anonymous shared memory, which is Python's default, and of no use here."""

    def __new__(cls, fileno: int, length: int, *rest: Any, **options: Any) -> Self:
        if fileno == -1 and not rest and not options:
            options = {"access": mmap.ACCESS_COPY}
        return super().__new__(cls, fileno, length, *rest, **options)


class Output(io.TextIOWrapper):
    """Sends each line at once, so that a bot's last words are not lost when it is killed."""

    is_used = False

    def write(self, text: str) -> int:
        self.is_used = True
        return super().write(text)

    def finish(self) -> None:
        """Send an unfinished line too. Even an empty flush is slow, so check `is_used` first."""
        self.is_used = False
        with contextlib.suppress(OSError, ValueError):
            self.flush()


def prepare() -> Output:
    for owner, names in _STARTERS.items():
        for name in names:
            if hasattr(owner, name):
                setattr(owner, name, refuse_to_start)
    vars(mmap)["mmap"] = _PrivateMap
    sys.dont_write_bytecode = True
    sys.stdin = io.TextIOWrapper(io.BufferedReader(_NoInput()), encoding="utf-8")
    raw = io.FileIO(1, "w", closefd=False)
    # One stream keeps prints and warnings in order.
    output = Output(raw, "utf-8", errors="backslashreplace", newline="\n", line_buffering=True)
    sys.stdout = sys.stderr = output
    return output


def refuse_to_start(*arguments: object, **keywords: object) -> NoReturn:
    raise PermissionError(errno.EPERM, "Threads and processes are not allowed in a bot")
