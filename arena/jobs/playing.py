"""One attempt at one match, from claim to stored result."""

import logging
import time
from collections.abc import Callable

from django.db import DatabaseError, InterfaceError, connection

from arena.jobs.heartbeat import Heartbeat
from arena.matches import claims, results
from arena.matches.models import Match
from arena.matches.specs import spec_of
from arena.matches.workers import lease
from bots.match import MatchResult
from bots.referee import Referee

_log = logging.getLogger(__name__)


def play_next(
    referee: Referee,
    heartbeat: Heartbeat,
    *,
    urgent_only: bool = False,
    stopping: Callable[[], bool] = lambda: False,
) -> bool:
    """Plays the next match in the queue. False if there is none."""
    if not (match := claims.claim_next(heartbeat.worker, urgent_only=urgent_only)):
        return False
    with heartbeat.renewing(match) as lost:
        try:
            result = referee.play(spec_of(match), should_stop=lambda: stopping() or lost())
            if stopping():
                # The signal that stops a worker may have reached its bots too.
                claims.release(match)
            elif lost() or not _store(match, result):
                _log.info("Match %d was cancelled or reassigned; its games are dropped", match.pk)
        except Exception as error:
            if stopping():
                claims.release(match)
            elif not lost():
                _log.exception("Match %d met a platform failure", match.pk)
                claims.fail(match, f"{type(error).__name__}: {error}")
    return True


def _store(match: Match, result: MatchResult) -> bool:
    """Rides out a restart of the database, for as long as the lease could last."""
    give_up = time.monotonic() + lease().total_seconds()
    while True:
        try:
            accepted = results.accept(match, result)
        except (DatabaseError, InterfaceError) as error:
            if time.monotonic() > give_up:
                raise
            _log.warning("Match %d cannot be stored yet: %s", match.pk, error)
            connection.close()
            time.sleep(1)
        else:
            _log.debug("Match %d: %d games in %.2f s", match.pk, match.games, result.seconds)
            return accepted
