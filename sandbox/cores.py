"""Keeps a parent and its children on one core.

They only ever take turns, and waking a process on another core costs more than a simple bot's
whole decision.
"""

import contextlib
import ctypes
import os
import random
import time

from sandbox.contracts import Process
from sandbox.kernel import libc

_REVIEW_NS = 50_000_000
_FAIR_SHARE = 0.7


class Core:
    """Pins the calling thread where it now runs, until `release`.

    Tables on one host know nothing of each other, so two may land on one core. Each notices that
    it gets too little of it and tosses a coin on moving, which soon parts them.
    """

    def __init__(self) -> None:
        self._allowed = os.sched_getaffinity(0)
        self._coin = random.Random()
        self._children: set[Process] = set()
        self._reviewed_at, self._used_ns = time.monotonic_ns(), time.thread_time_ns()
        current = ctypes.c_uint(min(self._allowed))
        with contextlib.suppress(OSError):
            libc.call("getcpu", ctypes.byref(current))
        self._move_to(current.value)

    def join(self, child: Process) -> None:
        """Take a child along on any move. It has started on this core."""
        self._children.add(child)

    def leave(self, child: Process) -> None:
        self._children.discard(child)

    def is_due(self) -> bool:
        return time.monotonic_ns() - self._reviewed_at > _REVIEW_NS

    def review(self, children_ns: int) -> None:
        """Given the children's CPU time so far, move if the core is crowded."""
        now, used = time.monotonic_ns(), time.thread_time_ns() + children_ns
        share = (used - self._used_ns) / (now - self._reviewed_at)
        self._reviewed_at, self._used_ns = now, used
        others = sorted(self._allowed - {self._number})
        if share < _FAIR_SHARE and others and self._coin.random() < 0.5:
            self._move_to(self._coin.choice(others))

    def release(self) -> None:
        _set_affinity(self._allowed)

    def _move_to(self, number: int) -> None:
        self._number = number
        for child in self._children:
            child.pin(number)
        _set_affinity({number})


def _set_affinity(cores: set[int]) -> None:
    # Pinning only buys speed, and a container's cores can be taken away at any time.
    with contextlib.suppress(OSError):
        os.sched_setaffinity(0, cores)
