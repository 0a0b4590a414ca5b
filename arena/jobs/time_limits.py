"""How long unrated work may last. Running out of time is never a bot's fault."""

import time
from collections.abc import Callable

import msgspec
from django.db import transaction

from arena.friendlies.models import budget_seconds
from arena.matches import claims, pace, queue
from arena.matches.models import RATED, Match
from arena.matches.queue import MatchSettings
from arena.submissions.models import Version
from arena.submissions.versions import conclude_check
from bots.match import GameResult, Limits

# Their games are read as evidence, which needs whole rounds of the seats.
_IN_SERIES = (Match.Kind.COMPARISON, Match.Kind.PRACTICE, Match.Kind.CALIBRATION)


class TimeLimit:
    """For one attempt at one match."""

    def __init__(self, match: Match, clock: Callable[[], float] = time.monotonic) -> None:
        self._match, self._clock, self._began = match, clock, clock()
        self._first_fault: str | None = None
        self._longest = None if match.kind in RATED else _longest_seconds(match)
        self.is_up = False

    def is_enough(self, games: int, seconds: float) -> bool:
        """Whether to end with this many games, which would take that long."""
        match = self._match
        is_balanced = games % match.players == 0
        if match.kind in RATED or (match.kind in _IN_SERIES and not is_balanced):
            return False
        return seconds >= (pace.ENOUGH_SECONDS if is_balanced else pace.PLENTY_SECONDS)

    def note(self, game: GameResult) -> None:
        for fault in game.record.faults or ():
            if game.seating[fault.seat] == 0:
                self._first_fault = self._first_fault or fault.kind

    def must_stop(self) -> bool:
        self.is_up = self._longest is not None and self._clock() - self._began > self._longest
        return self.is_up

    @transaction.atomic
    def give_up(self) -> bool:
        """Ends a match whose time is up, with no result. False if the claim is no longer good."""
        match, held = self._match, claims.still_held(self._match)
        if not held.select_for_update(no_key=True).exists():
            return False
        longest = pace.roughly(self._longest or 0)
        why = f"It was stopped after {longest}, in the middle of a game."
        if match.kind in _IN_SERIES:
            # Left for the operator: its series would only ask for the same match again.
            claims.give_up(match, why)
        else:
            queue.abandon(held, f"{why} No bot is at fault for that.")
        if match.kind == Match.Kind.CHECK:
            self._conclude_check(longest)
        return True

    def _conclude_check(self, longest: str) -> None:
        version = Version.objects.get(seats__match=self._match, seats__position=0)
        stopped = f"Its trial games were stopped after {longest}"
        if self._first_fault:
            message = f"{stopped}, and it had lost one to a fault ({self._first_fault})."
            conclude_check(version, False, f"{message} `arena check` shows the cause.", None)
        else:
            conclude_check(version, True, f"{stopped}, with no fault so far.", self._longest)


def _longest_seconds(match: Match) -> float:
    if match.kind not in _IN_SERIES:
        return pace.LONGEST_SECONDS
    settings = MatchSettings(match.game, match.options, msgspec.convert(match.limits, Limits))
    return max(pace.LONGEST_SECONDS, budget_seconds(settings, match.players))
