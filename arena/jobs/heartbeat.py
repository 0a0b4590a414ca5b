"""A thread beside the referee, which renews its lease and tells the site that it is alive."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import DatabaseError, InterfaceError, connection

from arena.matches import claims
from arena.matches.models import Match
from arena.matches.workers import lease, report_alive, usable
from arena.operations.heartbeats import touch_alive_file

_KEEP_CONNECTION_SECONDS = 60
_log = logging.getLogger(__name__)


class _Held(NamedTuple):
    match: Match
    since: float
    lost: threading.Event


class Heartbeat:
    def __init__(self, worker: str, packages: Collection[str] | None = None) -> None:
        self.worker, self.packages = worker, usable(packages)
        self._held: _Held | None = None

    def start(self, slots: int, sandbox_mode: str, speaks_for_worker: Callable[[], bool]) -> None:
        arguments = slots, sandbox_mode, speaks_for_worker
        threading.Thread(target=self._run, args=arguments, daemon=True).start()

    @contextmanager
    def renewing(self, match: Match) -> Iterator[Callable[[], bool]]:
        """Yields a function that says whether the match has been taken away."""
        self._held = held = _Held(match, time.monotonic(), threading.Event())
        try:
            yield held.lost.is_set
        finally:
            self._held = None

    def _run(self, slots: int, sandbox_mode: str, speaks_for_worker: Callable[[], bool]) -> None:
        # Several beats may fail before a lease lapses.
        pause = min(lease().total_seconds() / 6, 5)
        renewed_at = 0.0
        while True:
            now = time.monotonic()
            try:
                if (held := self._held) and now - held.since > pause / 2:
                    renewed_at = now
                    if not claims.renew(held.match):
                        held.lost.set()
                if speaks_for_worker():
                    report_alive(self.worker, slots, sandbox_mode, self.packages)
                    touch_alive_file("worker")
                elif now - renewed_at > _KEEP_CONNECTION_SECONDS:
                    # So a slot that plays short matches keeps one connection, not two.
                    connection.close()
            except (DatabaseError, InterfaceError) as error:
                _log.warning("The database cannot be written: %s", error)
                connection.close()
            time.sleep(pause)
