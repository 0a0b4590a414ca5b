"""One attempt at one match, from claim to stored result."""

import logging
import time
from collections.abc import Callable
from functools import partial

from django.db import DatabaseError, InterfaceError, connection

from arena.jobs.giving_way import Lookout
from arena.jobs.heartbeat import Heartbeat
from arena.jobs.time_limits import TimeLimit
from arena.matches import claims, results
from arena.matches.models import Match
from arena.matches.specs import spec_of
from arena.matches.workers import lease
from arena.play import turns
from arena.reviews import judging
from bots.match import GameResult
from bots.referee import MatchStopped, Referee

_log = logging.getLogger(__name__)


def play_next(
    referee: Referee,
    heartbeat: Heartbeat,
    *,
    claimant: claims.Claimant | None = None,
    stopping: Callable[[], bool] = lambda: False,
) -> bool:
    """Plays the next match in the queue, and any that it gives way to. False if there is none."""
    claimant = claimant or claims.Claimant(heartbeat.worker, packages=heartbeat.packages)
    if not (match := claimant.claim()):
        return False
    while match:
        began, lookout = time.monotonic(), Lookout(match, claimant, referee.used_seconds)
        _attempt(referee, heartbeat, match, lookout, stopping)
        claimant.turns.charge(match.party, time.monotonic() - began)
        match = lookout.successor
    return True


def _attempt(
    referee: Referee,
    heartbeat: Heartbeat,
    match: Match,
    lookout: Lookout,
    stopping: Callable[[], bool],
) -> None:
    with heartbeat.renewing(match) as lost:
        try:
            accept = _play(referee, match, lookout, lambda: stopping() or lost())
            if stopping():
                # The signal that stops a worker may have reached its bots too.
                claims.release(match)
            elif lost() or not _store(match, accept):
                _log.info("Match %d was cancelled or reassigned; its games are dropped", match.pk)
        except Exception as error:
            if stopping():
                claims.release(match)
            elif lookout.successor:
                match.priority = lookout.level
                claims.release(match)
            elif not lost():
                _log.exception("Match %d met a platform failure", match.pk)
                claims.fail(match, f"{type(error).__name__}: {error}")


def _play(
    referee: Referee, match: Match, lookout: Lookout, is_unwanted: Callable[[], bool]
) -> Callable[[], bool]:
    """Plays, and gives the function that stores what was played."""

    def should_stop() -> bool:
        return is_unwanted() or lookout.must_give_way()

    if match.kind == Match.Kind.REVIEW:
        return judging.judge(match, should_stop)
    spec, limit = spec_of(match), TimeLimit(match)

    def must_stop() -> bool:
        return should_stop() or limit.must_stop()

    def note(game: GameResult) -> None:
        limit.note(game)
        lookout.note_game()

    try:
        if match.kind == Match.Kind.PERSON:
            return partial(turns.accept, match, turns.play(referee, spec, must_stop))
        result = referee.play(spec, on_game=note, should_stop=must_stop, is_enough=limit.is_enough)
    except MatchStopped:
        if limit.is_up:
            return limit.give_up
        raise
    _log.debug("Match %d: %d games in %.2f s", match.pk, len(result.games), result.seconds)
    return partial(results.accept, match, result)


def _store(match: Match, accept: Callable[[], bool]) -> bool:
    """Rides out a restart of the database, for as long as the lease could last."""
    give_up = time.monotonic() + lease().total_seconds()
    while True:
        try:
            return accept()
        except (DatabaseError, InterfaceError) as error:
            if time.monotonic() > give_up:
                raise
            _log.warning("Match %d cannot be stored yet: %s", match.pk, error)
            connection.close()
            time.sleep(1)
