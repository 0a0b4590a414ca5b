"""The parts of a site, and the things that happen to them."""

import contextlib
import os
import random
import signal
import subprocess
import time
from collections.abc import Callable, Iterator

from arena.matches import nudges
from arena.matches.models import Match
from benchmarks.chaos import LEASE_SECONDS
from benchmarks.harness.processes import children, family, limit_file_size
from benchmarks.harness.site import Stack

_PARTS = ["web", "worker 1", "worker 2", "beat 1", "beat 2"]


class Cluster:
    """A web server, two workers and two schedulers."""

    def __init__(self, stack: Stack, rng: random.Random) -> None:
        self.stack, self.site, self.rng = stack, stack.site, rng
        self.parts: dict[str, subprocess.Popen[bytes]] = {}
        self.revive()

    def revive(self) -> None:
        """What Compose's restart policy would do."""
        for name in _PARTS:
            if name in self.parts and self.parts[name].poll() is None:
                continue
            if name == "web":
                self.parts[name] = self.site.serve("web")
            else:
                # With a database server, nothing shares a folder: as if on other hosts.
                own = {"ARENA_DATA": str(self.site.folder / name)} if self.stack.postgres else {}
                self.parts[name] = self.site.start(name.split()[0], **own)

    def faults(self) -> dict[str, Callable[[], None]]:
        return {
            "Worker killed": self.kill_worker,
            "A worker's processes killed": self.kill_within_worker,
            "Scheduler killed": lambda: self._kill(self._any("beat")),
            "Worker frozen past its lease": self.freeze_worker,
            "Database restarted": self.restart_database,
            "Broker emptied": self.empty_broker,
            "Tasks delivered again": self.repeat_tasks,
            "Writes refused": self.fill_disk,
        }

    def _any(self, kind: str) -> str:
        return f"{kind} {self.rng.choice([1, 2])}"

    def _playing_worker(self) -> str:
        """One that is in a match, if any is: harming an idle one shows little."""
        names = Match.objects.filter(status="running").values_list("worker", flat=True)
        busy = {int(name.split(":")[1]) for name in names}
        playing = [name for name, process in self.parts.items() if process.pid in busy]
        return self.rng.choice(playing) if playing else self._any("worker")

    def _kill(self, name: str) -> None:
        _signal([self.parts[name].pid], signal.SIGKILL)
        self.parts[name].wait()

    def kill_worker(self) -> None:
        self._kill(self._playing_worker())

    def kill_within_worker(self) -> None:
        """The one that plays, or the whole pool: an idle process holds other things."""
        if pool := children(self.parts[self._playing_worker()].pid):
            playing = max(pool, key=lambda pid: len(family(pid)))
            _signal(self.rng.choice([[playing], pool]), signal.SIGKILL)

    def freeze_worker(self) -> None:
        frozen = family(self.parts[self._playing_worker()].pid)
        _signal(frozen, signal.SIGSTOP)
        time.sleep(LEASE_SECONDS + 1.5)
        _signal(frozen, signal.SIGCONT)

    def restart_database(self) -> None:
        if postgres := self.stack.postgres:
            postgres.stop()
            time.sleep(1)
            postgres.start()
        else:
            # SQLite lives in its users' processes, so all of them die at once.
            _signal(self._everything(), signal.SIGKILL)
            for process in self.parts.values():
                process.wait()

    def empty_broker(self) -> None:
        if self.stack.redis:
            self.stack.redis.stop()
            time.sleep(1)
            self.stack.redis.start()
            return
        for _ in range(1000):
            for message in (self.site.data / "broker").glob("*.msg"):
                message.unlink(missing_ok=True)
            time.sleep(0.001)

    def repeat_tasks(self) -> None:
        for repeat in range(50):
            nudges.send(urgent=bool(repeat % 2))

    def fill_disk(self) -> None:
        postgres = self.stack.postgres
        with self._writes_refused():
            time.sleep(2)
        if postgres:
            # PostgreSQL shuts down when it cannot write its log.
            postgres.stop()
            postgres.start()

    @contextlib.contextmanager
    def _writes_refused(self) -> Iterator[None]:
        """With a file size limit of 0 every write to a file fails, and needs no privilege."""
        self._limit_file_size("0")
        try:
            yield
        finally:
            for _ in range(2):  # a process may have been forked meanwhile
                self._limit_file_size("unlimited")

    def _limit_file_size(self, size: str) -> None:
        limit_file_size(self._everything(), size)
        if self.stack.postgres:
            self.stack.postgres.limit_file_size(size)

    def _everything(self) -> list[int]:
        running = [process for process in self.parts.values() if process.poll() is None]
        return [pid for process in running for pid in family(process.pid)]


def _signal(pids: list[int], number: signal.Signals) -> None:
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)
