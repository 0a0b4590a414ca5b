"""The scheduler's part: reading the matches that are in, and deciding whose turn it is.

A version that waits has no row and no match. So however many are uploaded, the queue holds only a
few matches of each competition, and a newer version simply takes its predecessor's place.
"""

import logging
from dataclasses import dataclass, field
from datetime import datetime

from django.db import Error, transaction
from django.db.models import Exists, OuterRef, Q, Subquery

from arena import installed_games
from arena.competitions.models import Competition
from arena.grading.models import Assessment
from arena.matches import queue
from arena.matches.models import OPEN, Match
from arena.matches.workers import capacity
from arena.milestones import practice, runs
from arena.milestones.models import Run
from arena.submissions.models import Version

# For each competition, as for each ladder: a match in every slot, and enough until the next look.
_OPEN_PER_SLOT = 2
_SPARE = 1
_KINDS = [Match.Kind.PRACTICE, Match.Kind.CALIBRATION]
_log = logging.getLogger(__name__)


@dataclass(frozen=True, order=True)
class _Turn:
    """A run that has work to do. Whichever has waited longest goes first."""

    since: datetime
    place: int
    """Among the steps."""
    version: int
    run: int | None = field(compare=False)
    """None until it begins."""
    step: practice.Step | None = field(default=None, compare=False)
    charges: str | None = field(default=None, compare=False)
    """The entrant whose quota it uses, if its version has had no practice yet."""


@dataclass(frozen=True)
class _Plan:
    turns: list[_Turn]
    unwanted: list[int]
    """Runs whose awaited matches are no longer of use."""


def most_open() -> int:
    return _OPEN_PER_SLOT * capacity() + _SPARE


def advance_all() -> None:
    awaiting = Run.objects.filter(awaited__isnull=False)
    calibrating = Run.objects.filter(assessment=None, is_done=False)
    has_practice = Q(pk__in=Assessment.objects.filter(practice=True).values("competition"))
    busy = Competition.objects.filter(
        has_practice & Q(status__in=[Competition.Status.OPEN, Competition.Status.STARTING])
        | Q(pk__in=awaiting.values("competition"))
        | Q(pk__in=calibrating.values("competition"))
    )
    for competition in busy:
        try:
            advance(competition)
        except Error:
            raise
        except Exception:
            _log.exception("Practice in competition %s cannot go on", competition.slug)
    # Their assessment was removed. Reading first spares SQLite a write lock.
    orphans = Match.objects.filter(status__in=OPEN, kind__in=_KINDS)
    if (orphans := orphans.exclude(pk__in=awaiting.values("awaited"))).exists():
        queue.cancel(orphans)


def advance(competition: Competition) -> None:
    for run in competition.runs.filter(awaited__status=Match.Status.FINISHED).select_related(
        "awaited__result"
    ):
        runs.read(run)
    # Uploads need the lock too, so it is taken only when there is something to do.
    if (plan := _plan(competition)).turns or plan.unwanted:
        with transaction.atomic():
            competition.lock()
            _follow(_plan(competition), competition)


def _plan(competition: Competition) -> _Plan:
    due = sorted(_due(competition))
    awaiting = competition.runs.filter(awaited__isnull=False)
    rows = awaiting.values_list("pk", "awaited__status", "awaited__cancelled")
    wanted, kept, unwanted = {turn.run for turn in due}, {}, []
    for pk, status, cancelled in rows:
        if status == Match.Status.FINISHED or (pk in wanted and not cancelled):
            kept[pk] = status
        else:
            unwanted.append(pk)
    waiting = [turn for turn in due if turn.run is None or turn.run not in kept]
    room = most_open() - sum(status in OPEN for status in kept.values()) if waiting else 0
    return _Plan(_within_quotas(competition, waiting, room) if room > 0 else [], unwanted)


def _due(competition: Competition) -> list[_Turn]:
    if competition.paused or competition.new_rules:
        return []
    calibrations = competition.runs.filter(assessment=None, is_done=False)
    due = [
        _Turn(since, 0, version, pk)
        for pk, version, since in calibrations.values_list("pk", "version", "queued_at")
    ]
    is_playable = installed_games.find(competition.game, competition.rules) is not None
    for place, step in enumerate(practice.steps_of(competition) if is_playable else []):
        due += _due_in(competition, step, place)
    return due


def _due_in(competition: Competition, step: practice.Step, place: int) -> list[_Turn]:
    if step.conditions is None:
        return []
    assessment = step.assessment
    any_run = Run.objects.filter(version=OuterRef("bot__playing"), assessment__isnull=False)
    its_run = any_run.filter(assessment=assessment, conditions=step.conditions)
    done = its_run.filter(is_done=True, pass_mark=assessment.pass_mark)
    # One that is being checked again may no longer work.
    entries = practice.in_time(competition).filter(
        ~Exists(done), bot__playing__status=Version.Status.READY, bot__playing__recheck=None
    )
    rows = entries.values_list(
        *("bot__playing", "bot__playing__created_at", "team", "bot__owner"),
        Subquery(its_run.values("pk")),
        Subquery(its_run.values("queued_at")),
        Exists(any_run),
    )
    return [
        _Turn(
            queued_at or uploaded_at,
            place,
            version,
            run,
            step,
            None if has_begun else practice.entrant_key(team, owner),
        )
        for version, uploaded_at, team, owner, run, queued_at, has_begun in rows
    ]


def _within_quotas(competition: Competition, waiting: list[_Turn], room: int) -> list[_Turn]:
    quotas = practice.quotas(competition) if any(turn.charges for turn in waiting) else {}
    chosen: list[_Turn] = []
    charged: set[int] = set()
    for turn in waiting:
        if turn.charges and turn.version not in charged:
            if not (quota := quotas[turn.charges]).left:
                continue
            quota.used_at.append(turn.since)
            charged.add(turn.version)
        chosen.append(turn)
        if len(chosen) == room:
            break
    return chosen


def _follow(plan: _Plan, competition: Competition) -> None:
    unwanted = Run.objects.filter(pk__in=plan.unwanted)
    queue.abandon(Match.objects.filter(pk__in=unwanted.values("awaited")), "It was not needed.")
    unwanted.exclude(awaited__status=Match.Status.FINISHED).update(awaited=None)
    for turn in plan.turns:
        run = Run.objects.get(pk=turn.run) if turn.run else _begin(turn, competition)
        if run.awaited_id:
            continue  # Its match finished just as it was being cancelled.
        if turn.step:
            run.pass_mark = turn.step.assessment.pass_mark
        is_overtaken = turn.step is None and _is_overtaken(run, competition)
        run.is_done = is_overtaken or not run.needs_games(run.pass_mark)
        run.save(update_fields=["pass_mark", "is_done"])
        if not run.is_done:
            runs.queue_next(run, competition)


def _begin(turn: _Turn, competition: Competition) -> Run:
    assert turn.step is not None and turn.step.conditions is not None
    assessment = turn.step.assessment
    return Run.objects.create(
        competition=competition,
        assessment=assessment,
        version_id=turn.version,
        opponents=turn.step.opponent_versions,
        conditions=turn.step.conditions,
        pass_mark=assessment.pass_mark,
        most_games=assessment.games,
        queued_at=turn.since,
        uses_quota=not Run.objects.filter(version=turn.version, assessment__isnull=False).exists(),
    )


def _is_overtaken(calibration: Run, competition: Competition) -> bool:
    """It ends with what it has. Practice needs no such test: it would begin a new run."""
    return (
        competition.is_cancelled
        or installed_games.find(competition.game, competition.rules) is None
        or calibration.conditions != runs.conditions_of(competition, calibration.opponents)
        or calibration.version.source_id is None
    )
