"""The scheduler's step. It goes by the database, so it may stop anywhere or run twice."""

import logging
import time

from django.db import Error, transaction
from django.db.models import Q
from django.utils import timezone

from arena import installed_games
from arena.competitions.models import Competition
from arena.finals import freezing, rejudging, remembering, rounds
from arena.finals.models import Rejudge
from arena.grading import progress as grading
from arena.grading.models import Assessment
from arena.lifecycle import alerts, control
from arena.matches.models import OPEN, Match
from arena.standings.update import update

logger = logging.getLogger(__name__)
Status = Competition.Status
_GLANCE_SECONDS = 0.05
_STUCK = "The scheduler cannot move this competition on. The site's log says why."


def advance_all() -> None:
    busy = Competition.objects.filter(
        Q(status=Status.OPEN, auto_start=True, deadline__lte=timezone.now())
        | Q(status__in=[Status.STARTING, Status.RUNNING])
        | Q(status=Status.FINISHED)
        & (
            Q(pk__in=Rejudge.objects.filter(status=Rejudge.Status.PLAYING).values("competition"))
            | Q(pk__in=Assessment.objects.filter(finished_at=None).values("competition"))
            | ~Q(alert="")
        ),
        paused=False,
    )
    remembering.forget_all_but({each.pk for each in busy if each.status == Status.RUNNING})
    for competition in busy:
        try:
            advance(competition)
        except Error:
            raise
        except Exception:
            # Its game may have been uninstalled, say. The other competitions must go on.
            if competition.alert != _STUCK:
                logger.exception("Competition %s cannot advance", competition.slug)
            alerts.set_alert(competition, _STUCK)


def rest(seconds: float, were_in_play: set[int | None]) -> set[int | None]:
    """Sleeps, but only until some finals have no match left: their workers wait for the draw.

    Gives the finals that are in play, for the next call.
    """
    wake_at = time.monotonic() + seconds
    while (in_play := _pools_in_play()) >= were_in_play and (
        left := wake_at - time.monotonic()
    ) > 0:
        time.sleep(min(left, _GLANCE_SECONDS) if in_play else left)
        were_in_play = in_play
    return in_play


def _pools_in_play() -> set[int | None]:
    matches = Match.objects.filter(status__in=OPEN, kind=Match.Kind.CONTEST, pool__paused=False)
    try:
        return set(matches.values_list("pool", flat=True).distinct())
    except Error:
        # The steps report it.
        return set()


def advance(competition: Competition) -> None:
    if competition.status == Status.OPEN:
        _close_if_due(competition)
    if competition.new_rules or _is_on_other_code(competition):
        return
    if competition.status == Status.STARTING and freezing.is_ready(competition):
        _begin_finals(competition)
    if competition.status == Status.RUNNING:
        rounds.advance(competition)
    if competition.status in (Status.RUNNING, Status.FINISHED):
        rejudging.advance(competition)
        grading.advance(competition)
    if competition.status != Status.CANCELLED and not competition.new_rules:
        alerts.review(competition)


def _is_on_other_code(competition: Competition) -> bool:
    """Whether this scheduler has the game, but not the rules under which the finals are played."""
    game = installed_games.find(competition.game)
    lacks_rules = game is not None and competition.rules not in installed_games.rules_of(game)
    return lacks_rules and competition.status != Status.FINISHED


@transaction.atomic
def _close_if_due(competition: Competition) -> None:
    competition.lock()
    if competition.phase == "closed" and competition.auto_start:
        control.start(competition, None)


def _begin_finals(competition: Competition) -> None:
    update(competition.ladder)
    with transaction.atomic():
        competition.lock()
        is_due = competition.phase == Status.STARTING and not competition.new_rules
        if is_due and freezing.is_ready(competition):
            freezing.freeze(competition)
