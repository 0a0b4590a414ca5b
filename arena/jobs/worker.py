"""The Celery worker.

It has a process for each of its slots, and two extra slots for unrated work: `matches/sharing.py`
gives each its role. A nudge makes a process take a free slot and play until nothing is left for it.
"""

import contextlib
import logging
import os
import secrets
import socket
import warnings
from functools import cached_property, partial

from celery import Task, signals
from celery.exceptions import SecurityWarning
from django.conf import settings
from django.db import DatabaseError, InterfaceError, close_old_connections, connections

from arena.jobs.heartbeat import Heartbeat
from arena.jobs.playing import play_next
from arena.jobs.slots import SharedFlag, Slots
from arena.matches import claims, nudges, queue, sharing
from arena.matches.models import Match, Worker
from bots.referee import Referee
from sandbox import SandboxError, bytecode

_log = logging.getLogger(__name__)


class _Worker:
    def __init__(self, slots: int, sandbox_mode: str, packages: list[str]) -> None:
        self.pid = os.getpid()
        # Containers may share both a host name and a process id.
        self.name = f"{socket.gethostname()}:{self.pid}:{secrets.token_hex(2)}"
        self.count = slots
        self.sandbox_mode = sandbox_mode
        self.slots = Slots()
        self.claimants = [
            claims.Claimant(self.name, role, packages) for role in sharing.roles(slots)
        ]
        self.stopping = SharedFlag()
        self.heartbeat = Heartbeat(self.name, packages)

    @cached_property
    def referee(self) -> Referee:
        """One for each process. Its fork server ends with the process."""
        return Referee().__enter__()

    def on_process_start(self, **_: object) -> None:
        # Celery has just tied this process to the worker's life: too late if that is already over.
        if os.getppid() != self.pid:
            os._exit(1)
        # If this fails the first match will too, and that is reported and retried.
        with contextlib.suppress(SandboxError):
            self.referee.warm_up()
        # One lock past the slots' decides which process reports that the worker is alive.
        speaks_for_worker = partial(self.slots.take, len(self.claimants))
        self.heartbeat.start(self.count, self.sandbox_mode, speaks_for_worker)

    def on_stop(self, **_: object) -> None:
        self.stopping.set()

    def play(self, urgent: bool, hops: int) -> None:
        *others, express = range(len(self.claimants))
        try:
            if urgent:
                self._play_in(express)
            if not self._play_in_any(others) and hops:
                nudges.send(urgent=False, hops=hops - 1)
        except (DatabaseError, InterfaceError) as error:
            _log.warning("The database is unavailable: %s", error)
            connections.close_all()

    def _play_in_any(self, slots: list[int]) -> bool:
        """False if it found nothing to play, but a slot that is taken might have."""
        found_nothing: set[sharing.Role] = set()
        for slot in slots:
            if (role := self.claimants[slot].turns.role) not in found_nothing:
                if played := self._play_in(slot):
                    return True
                if played is not None:
                    found_nothing.add(role)
        return all(self.claimants[slot].turns.role in found_nothing for slot in slots)

    def _play_in(self, slot: int) -> int | None:
        """How many matches it played. None if the slot is taken."""
        with self.slots.holding(slot) as is_free:
            if not is_free:
                return None
            played = 0
            while self._play_one(self.claimants[slot]):
                played += 1
            return played

    def _play_one(self, claimant: claims.Claimant) -> bool:
        close_old_connections()
        stopping = self.stopping.is_set
        return not stopping() and play_next(
            self.referee, self.heartbeat, claimant=claimant, stopping=stopping
        )


def tested_sandbox_mode() -> str:
    """Raises `SandboxError` if the sandbox does not hold on this host."""
    with Referee() as referee:
        referee.self_test()
        if advice := bytecode.advice(referee.mode):
            _log.warning(advice)
        return referee.mode


def tested_packages() -> list[str]:
    """Those on offer that bots can use here. One that they cannot must not stop all other play."""
    with Referee() as referee:
        troubles = referee.package_troubles(settings.ARENA_BOT_PACKAGES)
    for name, trouble in troubles.items():
        if trouble:
            _log.error("ARENA_BOT_PACKAGES: this worker plays no match with %s. %s", name, trouble)
    return [name for name, trouble in troubles.items() if not trouble]


def run_worker(slots: int, sandbox_mode: str) -> int:
    """Runs until it is told to stop, and returns the exit status."""
    worker = _Worker(slots, sandbox_mode, tested_packages())
    # An upload must not stay unchecked because an earlier worker was broken.
    queue.retry(Match.objects.filter(kind=Match.Kind.CHECK))
    connections.close_all()

    # Celery warns root against messages that can run code. These are JSON, and hold one flag.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    app = nudges.celery_app()
    app.conf.update(
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_enable_remote_control=False,
        worker_proc_alive_timeout=60,
    )

    @app.task(name=nudges.PLAY_TASK, shared=False, bind=True)  # type: ignore[untyped-decorator]
    def play(task: Task, urgent: bool) -> None:
        worker.play(urgent, task.request.get("hops") or 0)

    signals.setup_logging.connect(_keep_logging_as_it_is)
    signals.worker_process_init.connect(worker.on_process_start)
    signals.worker_shutting_down.connect(worker.on_stop)
    _log.info("Worker %s: slots %d, sandbox %s", worker.name, slots, worker.sandbox_mode)
    celery_worker = app.Worker(
        hostname=f"arena@{worker.name}",
        queues=[nudges.URGENT_QUEUE, nudges.MATCH_QUEUE],
        pool_cls="prefork",
        concurrency=len(worker.claimants),
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    celery_worker.start()
    Worker.objects.filter(name=worker.name).delete()
    return int(celery_worker.exitcode or 0)


def _keep_logging_as_it_is(**_: object) -> None:
    """Celery replaces the log handlers unless something listens for this signal."""
