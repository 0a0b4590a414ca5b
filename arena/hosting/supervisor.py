"""Runs parts as child processes, starts again any that dies, and stops them all together."""

import contextlib
import logging
import os
import signal
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NoReturn

from sandbox.kernel import libc

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_GRACE_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 30
_log = logging.getLogger(__name__)


@dataclass
class _Part:
    name: str
    run: Callable[[], int | None]
    pid: int | None = None
    started: float = 0
    pause: float = 0
    not_before: float = 0

    def start(self) -> None:
        sys.stdout.flush()
        supervisor = os.getpid()
        if (pid := os.fork()) == 0:
            self._become(supervisor)
        self.pid, self.started = pid, time.monotonic()

    def _become(self, supervisor: int) -> NoReturn:
        status = 1
        try:
            for number in _STOP_SIGNALS:
                signal.signal(number, signal.SIG_DFL)
            # In a group of its own, Ctrl-C does not reach it, and all that it starts can be ended.
            os.setpgid(0, 0)
            libc.call("prctl", libc.PR_SET_PDEATHSIG, signal.SIGTERM)
            if os.getppid() == supervisor:
                status = self.run() or 0
        except SystemExit as stop:
            status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
        except BaseException:
            _log.exception("The %s failed", self.name)
        finally:
            os._exit(status)

    def reap(self) -> int | None:
        """Its exit status, if it has just ended."""
        # Until it is waited for, its id cannot be given to a stranger.
        unreaped = os.WEXITED | os.WNOHANG | os.WNOWAIT
        if self.pid is None or not os.waitid(os.P_PID, self.pid, unreaped):
            return None
        return self.kill()

    def kill(self) -> int | None:
        if (pid := self.pid) is None:
            return None
        self.pid = None
        for send in (os.killpg, os.kill):
            with contextlib.suppress(ProcessLookupError):
                send(pid, signal.SIGKILL)
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])

    def keep_running(self) -> None:
        now = time.monotonic()
        if (status := self.reap()) is not None:
            steady = now - self.started > _LONGEST_PAUSE_SECONDS
            self.pause = 0.5 if steady else min(2 * self.pause + 0.5, _LONGEST_PAUSE_SECONDS)
            self.not_before = now + self.pause
            _log.error("The %s ended with status %d, and will be started again", self.name, status)
        if self.pid is None and now >= self.not_before:
            self.start()


def supervise(runners: Mapping[str, Callable[[], int | None]]) -> None:
    """Returns after a stop signal. A second one ends the parts without waiting for them."""
    received: list[int] = []
    for number in _STOP_SIGNALS:
        # `nohup` ignores SIGHUP on purpose.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, _: received.append(number))
    parts = [_Part(name, run) for name, run in runners.items()]
    try:
        while not received:
            for part in parts:
                part.keep_running()
            time.sleep(0.1)
        for part in parts:
            if part.pid:
                os.kill(part.pid, signal.SIGTERM)
        give_up = time.monotonic() + _GRACE_SECONDS
        while any(part.pid for part in parts) and len(received) < 2 and time.monotonic() < give_up:
            time.sleep(0.05)
            for part in parts:
                part.reap()
    finally:
        for part in parts:
            part.kill()
