"""The match of `arena play`: on all cores where that gives the same games, and kept on disk."""

import contextlib
import gzip
import time
from collections.abc import Callable, Iterator
from itertools import chain, cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from arena.environment import usable_cores
from bots.match import GameResult, MatchSpec, PlayerReport
from bots.referee import Referee
from bots.referee.parts import NotSeparable, joined, parts, passes

if TYPE_CHECKING:
    from arena.cli.referees import Worker

_SECONDS_TO_START_WORKERS = 1.0
_SECONDS_TO_KNOW_THE_PACE = 0.2


class _WorthSharing(Exception):
    """Starting again on all cores will be quicker than going on."""


class SpooledMatch:
    """Games are not played in the order of their numbers, so each run of them has its own file."""

    def __init__(self, spec: MatchSpec, sandboxed: bool, folder: Path) -> None:
        self.spec, self.sandboxed, self._folder = spec, sandboxed, folder
        self.reports: list[PlayerReport] = []
        self.seconds = 0.0
        self._runs = passes(spec)

    def play(self, jobs: int | None, show: Callable[[float], None]) -> None:
        """Unless `jobs` asks for them, other cores are used only once that is seen to pay."""
        started, cores = time.perf_counter(), jobs or usable_cores()
        pieces = parts(self.spec, cores, self.sandboxed)
        if not pieces:
            self._play_here(1, show)
        elif jobs or not self._play_here(min(cores, len(pieces)), show):
            try:
                self._play_on_workers(pieces, cores, show)
            except NotSeparable:
                self._play_here(1, show)
        self.seconds = time.perf_counter() - started

    def games(self) -> Iterator[GameResult]:
        """In the order of their numbers."""
        step = self._runs[0].step
        by_pass = [
            chain(*[_read(self._folder, run) for run in self._runs if run.start % step == first])
            for first in range(step)
        ]
        return map(next, islice(cycle(by_pass), self.spec.games))

    def _play_here(self, cores: int, show: Callable[[float], None]) -> bool:
        """Gives up, and says no, if that many cores would be quicker even from the start."""
        started, first_ended, done, total = time.perf_counter(), 0.0, 0, self.spec.games

        def count() -> None:
            nonlocal first_ended, done
            now, done = time.perf_counter(), done + 1
            show(done / total)
            if done == 1:
                first_ended = now
            elif cores > 1 and now - first_ended > _SECONDS_TO_KNOW_THE_PACE:
                saved = (total - done - total / cores) * (now - first_ended) / (done - 1)
                if saved > _SECONDS_TO_START_WORKERS + first_ended - started:
                    raise _WorthSharing

        try:
            with (
                Referee(sandboxed=self.sandboxed) as referee,
                _spooling(self._folder, self._runs, count) as keep,
            ):
                self.reports = referee.stream(self.spec, keep)
        except _WorthSharing:
            return False
        return True

    def _play_on_workers(
        self, pieces: list[range], cores: int, show: Callable[[float], None]
    ) -> None:
        from arena.cli.referees import Referees

        with Referees(min(cores, len(pieces)), self.sandboxed) as referees:
            jobs = [referees.submit(_play_part, self.spec, part, self._folder) for part in pieces]

            def look() -> None:
                show(referees.games_played / self.spec.games)
                # One part that fails makes the others useless, whichever is awaited.
                if any(job.done() and isinstance(job.exception(), NotSeparable) for job in jobs):
                    raise NotSeparable

            referees.while_waiting = look
            by_part = [referees.result(job) for job in jobs]
        self._runs = pieces
        self.reports = [
            joined(self.spec, list(zip(pieces, own, strict=True)))
            for own in zip(*by_part, strict=True)
        ]


def _play_part(worker: "Worker", spec: MatchSpec, part: range, folder: Path) -> list[PlayerReport]:
    with _spooling(folder, [part], worker.count_game) as keep:
        return worker.referee.stream(spec, keep, part=part, should_stop=worker.should_stop)


@contextlib.contextmanager
def _spooling(
    folder: Path, runs: list[range], count: Callable[[], None]
) -> Iterator[Callable[[int, GameResult], None]]:
    """Yields a function that keeps a game. The runs are of different passes."""
    with contextlib.ExitStack() as stack:
        files = [stack.enter_context(gzip.open(_path(folder, run), "wb", 1)) for run in runs]

        def keep(number: int, game: GameResult) -> None:
            files[number % len(files)].write(msgspec.json.encode(game) + b"\n")
            count()

        yield keep


def _read(folder: Path, run: range) -> Iterator[GameResult]:
    with gzip.open(_path(folder, run)) as file:
        yield from map(msgspec.json.Decoder(GameResult).decode, file)


def _path(folder: Path, run: range) -> Path:
    return folder / f"{run.start}.jsonl.gz"
