"""The main function of a child that has no sandbox."""

import contextlib
import importlib
import os
import signal
import sys
import threading
import time
from typing import cast

from sandbox import control, frames, windows
from sandbox.contracts import Program


class _Channel:
    def __init__(self, mark: str) -> None:
        self._mark = mark.encode()
        self._requests = os.dup(0)
        self._replies = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def receive(self) -> bytes:
        return frames.read_framed(self._requests)

    def send(self, line: bytes) -> None:
        self._replies.write(b"%s%d %s" % (self._mark, time.process_time_ns(), line))
        self._replies.flush()


def main(module: str, mark: str, memory_bytes: str, extras: str) -> None:
    # Ctrl-C reaches the whole terminal. It is for the parent, which then ends its children.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        windows.crash_without_a_dialog()
    channel = _Channel(mark)
    threading.Thread(target=_keep_watch, args=[channel, os.getppid()], daemon=True).start()
    program = cast(Program, importlib.import_module(module))
    program.preload("plain", extras)
    if sys.platform == "linux":
        from sandbox.confinement import limit_memory

        limit_memory(int(memory_bytes))
    channel.send(control.STARTED)
    program.serve(channel)


def _keep_watch(channel: _Channel, parent: int) -> None:
    """Report the clock, even while the program hangs, until the parent has gone."""
    with contextlib.suppress(OSError):
        # On Windows the answer never changes, and asking is slow enough to cost a bot its move.
        while sys.platform == "win32" or os.getppid() == parent:
            channel.send(control.HEARTBEAT)
            time.sleep(0.1)
    os._exit(1)
