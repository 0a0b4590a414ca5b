"""How the express slot stays free for quick work, without knowing beforehand what is quick.

A match that lasts sinks to a lower level. Once a match of a higher level waits, and no other slot
takes it, the slot is given to that one. The first starts again later, so nothing is held against
its bots.
"""

import contextlib
import time
from collections.abc import Callable

from django.db import DatabaseError, InterfaceError

from arena.matches import claims
from arena.matches.models import Match, Priority
from arena.matches.sharing import Role

# After so many seconds, a match is of this level at best.
_LEVELS = ((2.0, Priority.SLOW), (0.4, Priority.LONGER))
_LOOK_SECONDS = 0.1


def level(match: Match, seconds: float) -> int:
    if match.kind == Match.Kind.REVIEW:
        return match.priority  # It plans its own time.
    return max([match.priority, *(lower for after, lower in _LEVELS if seconds >= after)])


class Lookout:
    """Watches the queue while one match is played. Most matches need no watching."""

    def __init__(
        self, match: Match, claimant: claims.Claimant, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._match, self._claimant, self._clock = match, claimant, clock
        self._began = self._looked_at = clock()
        self._first_waiting: int = Priority.IDLE
        self.level = match.priority
        self.successor: Match | None = None
        """Claimed before the match is stopped, so that only one worker stops for it."""
        self.is_cancelled = False
        self._look: Callable[[], None] | None = None
        if claimant.turns.role is Role.EXPRESS:
            self._look = self._look_for_successor
        elif match.priority >= Priority.IDLE:
            # The scheduler cancels it when a person's match waits. The heartbeat would be too slow.
            self._look = self._look_for_cancellation

    def must_stop(self) -> bool:
        if self._look and not (self.successor or self.is_cancelled):
            now = self._clock()
            if now - self._looked_at >= _LOOK_SECONDS:
                self._looked_at, self.level = now, level(self._match, now - self._began)
                with contextlib.suppress(DatabaseError, InterfaceError):
                    self._look()
        return self.successor is not None or self.is_cancelled

    def _look_for_cancellation(self) -> None:
        self.is_cancelled = not claims.still_held(self._match).exists()

    def _look_for_successor(self) -> None:
        # What came only since the last look may yet be taken by a slot that is free.
        if Priority.LONGER <= self.level > self._first_waiting:
            self.successor = self._claimant.claim(before=self.level)
        self._first_waiting = self._claimant.first_priority()
