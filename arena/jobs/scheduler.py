"""The scheduler: a loop over steps that each look at the database and do what is due.

Every step may run twice, or in two schedulers at once, or be cut off. They run here and not as
Celery tasks, so that they never wait behind matches or pile up in the broker.
"""

import logging
import signal
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from django.db import DatabaseError, InterfaceError, close_old_connections, connection

from arena.competitions import rechecks
from arena.fairplay import keeping as fingerprints
from arena.finals.archive import keeping as archives
from arena.friendlies import progress as friendlies
from arena.jobs import following_packages, following_rules
from arena.ladders import matchmaking
from arena.lifecycle import progress as competitions
from arena.matches.claims import sweep
from arena.milestones import progress as practice
from arena.operations import heartbeats, retention
from arena.standings import update
from arena.submissions import versions

_TICK_SECONDS = 0.5
_REPEAT_ERROR_SECONDS = 60
_log = logging.getLogger(__name__)


@dataclass
class Step:
    run: Callable[[], object]
    every: float = 0
    _due: float = 0
    _quiet_until: float = 0

    def run_if_due(self) -> None:
        """A step that fails holds up none of the others."""
        if (now := time.monotonic()) < self._due:
            return
        self._due = now + self.every
        try:
            self.run()
        except Exception as error:
            unavailable = isinstance(error, DatabaseError | InterfaceError)
            if unavailable:
                connection.close()
            if now >= self._quiet_until:
                self._quiet_until = now + _REPEAT_ERROR_SECONDS
                _log.error("%s failed: %s", self.run.__module__, error, exc_info=not unavailable)


def steps() -> list[Step]:
    return [
        Step(following_rules.follow_all),
        Step(following_rules.end_stranded_play, every=5),
        Step(following_packages.follow_all, every=5),
        Step(rechecks.advance_all),
        # Between two rounds, workers wait for this one.
        Step(competitions.advance_all),
        Step(update.update_all),
        Step(friendlies.advance_all),
        Step(practice.advance_all),
        Step(matchmaking.fill_all),
        Step(sweep),
        Step(update.rebuild_outdated),
        Step(heartbeats.note_scheduler_alive, every=5),
        Step(versions.mark_earlier_versions, every=2),
        Step(archives.prepare_all, every=1),
        Step(fingerprints.prepare_all, every=1),
        Step(retention.prune, every=60),
    ]


def run_scheduler() -> None:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    _log.info("Scheduler started")
    all_steps, in_play = steps(), set[int | None]()
    while not stop.is_set():
        close_old_connections()
        for step in all_steps:
            step.run_if_due()
        in_play = competitions.rest(_TICK_SECONDS, in_play)
    heartbeats.note_scheduler_stopped()
