"""Catches a child that sleeps or blocks, without blaming one that only waits for a CPU."""

import os
import time
from collections.abc import Callable

from sandbox.errors import Stopped

TICK_MS = 10

_TICK_NS = TICK_MS * 1_000_000
# A longer gap between two looks means that the parent itself was starved or frozen.
_LONGEST_GAP_NS = 4 * _TICK_NS
# Idle time is only an estimate: it takes in what a hypervisor steals, and the parent's delays.
_IDLE_LENIENCE = 4


class SleepMeter:
    """Two budgets, which add up over all the waits since `allow`.

    The first is charged when a silent tick ends with the child asleep, which the kernel reports
    exactly. A child can dodge that by being awake at each look, so the second, larger one is
    charged for all time in which it neither ran nor queued to run.
    """

    def __init__(self, pid: int) -> None:
        self._proc = f"/proc/{pid}/"
        self._sleep_left = self._idle_left = self._looked_at = self._cpu_ns = 0
        self._sleep_kept = self._idle_kept = self.slept_ns = 0
        self._active_ns: int | None = None

    def allow(self, sleep_ns: int) -> None:
        self._sleep_left = sleep_ns
        self._idle_left = sleep_ns * _IDLE_LENIENCE
        self._active_ns = None
        self.relax()

    def tighten(self, sleep_ns: int) -> None:
        """Keep back all of the budgets but this much."""
        self._sleep_kept = max(self._sleep_left - sleep_ns, 0)
        self._idle_kept = max(self._idle_left - sleep_ns * _IDLE_LENIENCE, 0)

    def relax(self) -> None:
        self._sleep_kept = self._idle_kept = 0

    def begin(self) -> None:
        self._looked_at = time.monotonic_ns()

    def tick(self, cpu_ns: int, is_silent: Callable[[], bool] | None) -> None:
        """Call after each poll, with `is_silent` if the poll found nothing."""
        now = time.monotonic_ns()
        if now - self._looked_at < _TICK_NS:
            return
        gap, self._looked_at = min(now - self._looked_at, _LONGEST_GAP_NS), now
        state = self._read("stat").rpartition(b") ")[2][:1]
        # Silence is checked again after the state: the child may just have answered. Where /proc
        # shows nothing, silence alone must do.
        if state in (b"S", b"") and is_silent and is_silent():
            self._sleep_left -= gap
            self.slept_ns += gap
        if figures := self._read("schedstat").split():
            before, self._active_ns = self._active_ns, cpu_ns + int(figures[1])
            if before is not None:
                # Being stopped from outside, or waiting for a disk, is not the child's doing.
                self._idle_left += self._active_ns - before - (gap if state in (b"R", b"S") else 0)
        # The kernel adds a wait for a CPU to its figures only once the wait is over.
        has_run, self._cpu_ns = cpu_ns > self._cpu_ns, cpu_ns
        if self._sleep_left < self._sleep_kept or (self._idle_left < self._idle_kept and has_run):
            raise Stopped("blocked")

    def _read(self, name: str) -> bytes:
        # A hundred times a second for each bot that thinks, so without a file object.
        try:
            file = os.open(self._proc + name, os.O_RDONLY)
            try:
                return os.read(file, 4096)
            finally:
                os.close(file)
        except OSError:
            return b""
