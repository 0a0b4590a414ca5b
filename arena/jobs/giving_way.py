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

# Once its bots have used so many seconds, a match is of this level at best. By the wall's clock,
# quick matches on a busy host would keep restarting each other.
_LEVELS = ((2.0, Priority.SLOW), (0.25, Priority.LONGER))
# With no game over by then, it will hardly be quick. This gets through a crowd sooner.
_FIRST_GAME_SECONDS = 0.05
# For time that no bot is charged with, such as the referee's in an endless game.
_SHARE_OF_WALL_TIME = 0.1
_LOOK_SECONDS = 0.025


class Lookout:
    """Watches the queue while one match is played. In any other slot, it never looks."""

    def __init__(
        self,
        match: Match,
        claimant: claims.Claimant,
        used_seconds: Callable[[], float],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._match, self._claimant, self._used_seconds = match, claimant, used_seconds
        self._clock = clock
        self._began = self._looked_at = clock()
        self._first_waiting: int = Priority.IDLE
        self._is_in_first_game = match.games > 1
        self.level = match.priority
        self.successor: Match | None = None
        """Claimed before the match is stopped, so that only one worker stops for it."""

    def note_game(self) -> None:
        self._is_in_first_game = False

    def must_give_way(self) -> bool:
        is_watching = self._claimant.turns.role is Role.EXPRESS and self.successor is None
        if is_watching and (now := self._clock()) - self._looked_at >= _LOOK_SECONDS:
            self._looked_at = now
            self._sink(max(self._used_seconds(), _SHARE_OF_WALL_TIME * (now - self._began)))
            with contextlib.suppress(DatabaseError, InterfaceError):
                self._look()
        return self.successor is not None

    def _sink(self, seconds: float) -> None:
        # A review plans its own time.
        if self._match.kind != Match.Kind.REVIEW:
            self.level = max([self.level, *(level for after, level in _LEVELS if seconds >= after)])
            if self._is_in_first_game and seconds >= _FIRST_GAME_SECONDS:
                self.level = max(self.level, Priority.SLOW_TO_START)

    def _look(self) -> None:
        # One that was only slow to start is stopped once: it may just have had files to load.
        has_lasted = self.level > self._match.priority or self.level >= Priority.LONGER
        # What came only since the last look may yet be taken by a slot that is free.
        if has_lasted and self.level > self._first_waiting:
            self.successor = self._claimant.claim(before=self.level)
        self._first_waiting = self._claimant.first_priority()
