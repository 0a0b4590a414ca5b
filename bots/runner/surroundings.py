"""A bot's standard streams, and clear words for what the kernel would refuse obscurely."""

import _thread
import errno
import io
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import NoReturn

from bots.runner.problems import InputError

_STARTERS = {
    _thread: ["start_new_thread"],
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


def prepare() -> Callable[[], None]:
    """Returns the function that sends on what has been printed."""
    for owner, names in _STARTERS.items():
        for name in names:
            if hasattr(owner, name):
                setattr(owner, name, _refuse)
    sys.dont_write_bytecode = True
    sys.stdin = io.TextIOWrapper(io.BufferedReader(_NoInput()), encoding="utf-8")
    # One stream keeps prints and warnings in order. Each line is sent at once, so that a bot's
    # last words are not lost when it is killed.
    output = sys.stdout = sys.stderr = io.TextIOWrapper(
        io.BufferedWriter(io.FileIO(1, "w", closefd=False)),
        encoding="utf-8",
        errors="backslashreplace",
        newline="\n",
        line_buffering=True,
    )

    def flush() -> None:
        try:  # noqa: SIM105 (contextlib.suppress would cost more than the flush, at every move)
            output.flush()
        except (OSError, ValueError):
            pass

    return flush


def _refuse(*arguments: object, **keywords: object) -> NoReturn:
    raise PermissionError(errno.EPERM, "Threads and processes are not allowed in a bot")
