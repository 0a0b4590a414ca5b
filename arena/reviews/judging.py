"""A worker's part in a review. It reads records and asks the game's judge: no upload is run."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec
from django.db import transaction
from django.db.models.functions import Now

from arena import installed_games
from arena.matches import claims, queue, stored
from arena.matches.models import Match
from arena.reviews.models import Review
from bots import review as reviewing
from bots.referee import MatchStopped
from bots.review import Findings, Played, WrongGame

MOST_SECONDS = 30
"""Of CPU time, as planned."""
LONGEST_SECONDS = 300
_FEWEST_SECONDS, _SECONDS_A_GAME = 4, 1
_TOP = 10


class _Hopeless(Exception):
    """Another attempt would end the same way."""


def judge(job: Match, should_stop: Callable[[], bool]) -> Callable[[], bool]:
    """Gives the function that stores the outcome, which is False if the claim is no longer good."""
    start = time.monotonic()

    def check(share_done: float) -> None:
        if should_stop():
            raise MatchStopped
        if time.monotonic() - start > LONGEST_SECONDS:
            raise _Hopeless("It took too long. Try a single game, or `arena review`.")

    if not (review := Review.objects.filter(job=job).first()):
        return lambda: False  # Deleted since it was claimed.
    try:
        played = _played(review)
        findings = reviewing.review(
            installed_games.get(job.game, job.rules),
            played,
            seconds=min(MOST_SECONDS, _FEWEST_SECONDS + _SECONDS_A_GAME * len(played)),
            seed=bytes(job.seed).hex(),
            top=_TOP,
            report=check,
        )
    except WrongGame:
        return partial(_give_up, job, "Its games do not replay under the installed rules.")
    except _Hopeless as why:
        return partial(_give_up, job, str(why))
    return partial(_accept, job, findings, time.monotonic() - start)


def _played(review: Review) -> list[Played]:
    matches, played = review.matches.in_bulk(), []
    for number, game in enumerate(review.chosen, 1):
        if match := matches.get(game.match):
            with suppress(stored.NoReplay):
                record = stored.unnamed_record(match, game.number - 1)
                played.append(Played(number, record, game.seats))
    if not played:
        raise _Hopeless("The replays expired while it waited.")
    return played


def _give_up(job: Match, why: str) -> bool:
    queue.abandon(claims.still_held(job), why)
    return True


@transaction.atomic
def _accept(job: Match, findings: Findings, seconds: float) -> bool:
    if not claims.still_held(job).update(
        status=Match.Status.FINISHED, finished_at=Now(), held_until=None, seconds=seconds
    ):
        return False
    Review.objects.filter(job=job).update(result=msgspec.to_builtins(findings))
    return True
