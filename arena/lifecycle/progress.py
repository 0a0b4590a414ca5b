"""The scheduler's step. It keeps nothing in memory, so it may stop anywhere or run twice."""

import logging

from django.db import Error, transaction
from django.db.models import Q
from django.utils import timezone

from arena import installed_games
from arena.competitions.models import Competition
from arena.finals import freezing, rejudging, rounds
from arena.finals.models import Rejudge
from arena.grading import progress as grading
from arena.grading.models import Assessment
from arena.lifecycle import alerts, control
from arena.standings.update import update

logger = logging.getLogger(__name__)
Status = Competition.Status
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
