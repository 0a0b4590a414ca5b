"""A referee on each core of this machine, for every command that plays many games."""

import atexit
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from multiprocessing.sharedctypes import Synchronized
from multiprocessing.synchronize import Event
from typing import Concatenate, ParamSpec, Self, TypeVar

from arena.environment import usable_cores
from bots.referee import Referee
from sandbox import SandboxError

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_MOST_WORKERS_ON_WINDOWS = 61
_SECONDS_BETWEEN_LOOKS = 0.1


class OutOfTime(Exception):
    """The deadline passed before the result came."""


class Referees:
    """Processes and not threads, since a referee needs a core for itself.

    While they run, Ctrl-C is raised only by `result`, so that it never leaves a sum half made.
    """

    def __init__(self, jobs: int | None, sandboxed: bool) -> None:
        self.jobs = jobs or usable_cores()
        if sys.platform == "win32":
            self.jobs = min(self.jobs, _MOST_WORKERS_ON_WINDOWS)
        self.while_waiting: Callable[[], object] = lambda: None
        context = multiprocessing.get_context("spawn")
        self._stop, self._games = context.Event(), context.Value("q", 0)
        shared = sandboxed, self._stop, self._games
        self._pool = ProcessPoolExecutor(self.jobs, context, _start_worker, shared)
        self._is_interrupted = False

    def __enter__(self) -> Self:
        self._usual_handler = signal.getsignal(signal.SIGINT)
        # A job in the background of a script has been told to ignore it.
        if self._usual_handler is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._note_interrupt)
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop.set()
        self._pool.shutdown(cancel_futures=True)
        if self._usual_handler is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._usual_handler)

    @property
    def games_played(self) -> int:
        """As counted by `Worker.count_game`."""
        return int(self._games.get_obj().value)

    def submit(
        self,
        task: Callable[Concatenate["Worker", _Arguments], _Result],
        *arguments: _Arguments.args,
        **keywords: _Arguments.kwargs,
    ) -> Future[_Result]:
        """Tasks begin in the order in which they are given."""
        with self._explaining_deaths():
            return self._pool.submit(partial(_run, task, *arguments, **keywords))

    def result(self, job: Future[_Result], deadline: float = math.inf) -> _Result:
        """Waits for it until `deadline`, which is on the clock of `time.monotonic`."""
        while not self._is_interrupted:
            self.while_waiting()
            if (left := deadline - time.monotonic()) <= 0:
                raise OutOfTime
            if wait([job], min(left, _SECONDS_BETWEEN_LOOKS)).done:
                with self._explaining_deaths():
                    return job.result()
        raise KeyboardInterrupt

    def _note_interrupt(self, *signal_and_frame: object) -> None:
        self._is_interrupted = True

    @contextmanager
    def _explaining_deaths(self) -> Iterator[None]:
        try:
            yield
        except BrokenProcessPool:
            # A worker that is only starting does not yet ignore Ctrl-C.
            if self._is_interrupted:
                raise KeyboardInterrupt from None
            raise SandboxError("A process that was playing matches was killed.") from None


class Worker:
    """What a task has in the process that runs it."""

    def __init__(self, referee: Referee, stop: Event, games: "Synchronized[int]") -> None:
        self.referee, self.should_stop, self._games = referee, stop.is_set, games

    def count_game(self) -> None:
        with self._games.get_lock():
            self._games.value += 1


_worker: Worker  # It exists in the workers only.


def _start_worker(sandboxed: bool, stop: Event, games: "Synchronized[int]") -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _worker = Worker(Referee(sandboxed=sandboxed), stop, games)
    atexit.register(_worker.referee.close)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(task: Callable[..., _Result], *arguments: object, **keywords: object) -> _Result:
    return task(_worker, *arguments, **keywords)
