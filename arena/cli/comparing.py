"""Plays a comparison's batches on all cores of this machine."""

import atexit
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, field
from multiprocessing.synchronize import Event

import msgspec

from arena.ratings.batches import batch_length, batch_seed, rotation
from arena.ratings.matchmaking import MATCH_SECONDS
from arena.ratings.rated_match import RatedMatch, rated_result
from arena.ratings.sequential import Conclusion, Evidence
from bots.match import Failure, MatchResult, MatchSpec, Player
from bots.referee import MatchStopped, Referee
from sandbox import SandboxError

_MOST_WORKERS_ON_WINDOWS = 61


@dataclass
class _Played:
    table: RatedMatch
    seconds: float
    failures: list[Failure | None]


@dataclass
class LocalComparison:
    template: MatchSpec
    """Its players are NEW and OLD, and its seed is the one from which each batch's is derived."""
    opponents: Sequence[Player]
    seats: int
    margin: float
    evidence: Evidence = field(default_factory=Evidence)
    faults: dict[str, tuple[int, Failure]] = field(default_factory=dict)
    """By label, the number of games faulted and the first fault."""
    _seconds: float = 0.0

    @property
    def conclusion(self) -> Conclusion:
        return self.evidence.conclude(self.margin)

    def run(
        self, seconds: float, jobs: int, sandboxed: bool, report: Callable[[float], None]
    ) -> None:
        """Plays until there is a verdict or the time is up. `report` gets the share done."""
        start, tables = time.monotonic(), rotation(self.opponents, self.seats)
        waiting: deque[list[tuple[MatchSpec, Future[_Played | None]]]] = deque()
        read = 0
        with _workers(jobs, sandboxed) as pool:
            while (spent := time.monotonic() - start) < seconds:
                report(max(spent / seconds, self.conclusion.progress))
                while len(waiting) < 1 + (jobs + 1) // 2:
                    number = read + len(waiting)
                    specs = self._specs(number, tables)
                    waiting.append([(spec, pool.submit(_play, spec)) for spec in specs])
                try:
                    # In order: taking the quickest first could favour one kind of result.
                    batch = [(spec, job.result(timeout=0.2)) for spec, job in waiting[0]]
                except TimeoutError:
                    continue
                waiting.popleft()
                self._read([(spec, played) for spec, played in batch if played], read % len(tables))
                read += 1
                if read % len(tables) == 0 and self.evidence.is_over(len(tables), self.margin):
                    return

    def _specs(self, number: int, tables: list[list[Player]]) -> list[MatchSpec]:
        table = number % len(tables)
        length = batch_length(self.seats, self.evidence, table, self._seconds)
        seed = batch_seed(self.template.seed, number)
        return [
            msgspec.structs.replace(
                self.template, players=[own, *tables[table]], games=length, seed=seed
            )
            for own in self.template.players
        ]

    def _read(self, batch: list[tuple[MatchSpec, _Played]], table: int) -> None:
        (_, new), (_, old) = batch
        self.evidence.add(new.table, old.table, table)
        for spec, played in batch:
            self._seconds += played.seconds
            counts = played.table.faulted.sum(axis=0).tolist()
            for player, count, failure in zip(spec.players, counts, played.failures, strict=True):
                if failure:
                    before, first = self.faults.get(player.label, (0, failure))
                    self.faults[player.label] = (before + count, first)


@contextmanager
def _workers(jobs: int, sandboxed: bool) -> Iterator[ProcessPoolExecutor]:
    """Processes and not threads, since a referee needs a core for itself."""
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_WORKERS_ON_WINDOWS)
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (sandboxed, stop))
    try:
        yield pool
    except BrokenProcessPool:
        raise SandboxError("A process that was playing matches was killed.") from None
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


# These exist in the workers only.
_referee: Referee
_stop: Event


def _start_worker(sandboxed: bool, stop: Event) -> None:
    global _referee, _stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _referee, _stop = Referee(sandboxed=sandboxed), stop
    atexit.register(_referee.close)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(spec: MatchSpec) -> _Played | None:
    began = time.process_time()
    try:
        result = _referee.play(spec, should_stop=_stop.is_set)
    except MatchStopped:
        return None
    table = rated_result(range(len(spec.players)), result)
    seconds = result.seconds if result.sandboxed else _weight(result, time.process_time() - began)
    return _Played(table, seconds, [player.failure for player in result.players])


def _weight(result: MatchResult, referee_seconds: float) -> float:
    """What to count for a match without the sandbox, where starting the bots can take seconds.

    Counted in full, that would keep every batch as short as the first. This way batches grow
    until they play for about as long as they take to start.
    """
    playing = referee_seconds + sum(player.cpu_seconds for player in result.players)
    return playing / max(1, (result.seconds - playing) / MATCH_SECONDS)
