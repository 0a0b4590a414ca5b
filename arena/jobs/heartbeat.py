"""A thread beside the referee, which renews its lease and tells the site that it is alive."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from django.db import DatabaseError, InterfaceError, connection

from arena.matches import claims
from arena.matches.models import Match
from arena.matches.workers import lease, report_alive, usable
from arena.operations.heartbeats import touch_alive_file

_log = logging.getLogger(__name__)


class Heartbeat:
    def __init__(self, worker: str, packages: Collection[str] | None = None) -> None:
        self.worker, self.packages = worker, usable(packages)
        self._held: tuple[Match, threading.Event] | None = None

    def start(self, slots: int, sandbox_mode: str) -> None:
        threading.Thread(target=self._run, args=(slots, sandbox_mode), daemon=True).start()

    @contextmanager
    def renewing(self, match: Match) -> Iterator[Callable[[], bool]]:
        """Yields a function that says whether the match has been taken away."""
        lost = threading.Event()
        self._held = match, lost
        try:
            yield lost.is_set
        finally:
            self._held = None

    def _run(self, slots: int, sandbox_mode: str) -> None:
        while True:
            try:
                if (held := self._held) and not claims.renew(held[0]):
                    held[1].set()
                report_alive(self.worker, slots, sandbox_mode, self.packages)
                touch_alive_file("worker")
            except (DatabaseError, InterfaceError) as error:
                _log.warning("The database cannot be written: %s", error)
                connection.close()
            # Several beats may fail before a lease lapses.
            time.sleep(min(lease().total_seconds() / 6, 5))
