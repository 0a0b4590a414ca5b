"""The scheduler's part: playing each assessment, once entries are frozen."""

import hmac
from dataclasses import asdict

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from arena.competitions.models import Competition, Entry
from arena.finals import state
from arena.finals.queueing import room_in_queue
from arena.grading.assessments import rejected_bots
from arena.grading.models import Assessment, ExtraMatch, Grade
from arena.grading.results import measure
from arena.matches import queue
from arena.matches.models import Match, Result
from arena.submissions.models import Bot, Version


def obstacles(competition: Competition) -> list[str]:
    waiting = competition.assessments.filter(opponent_versions=[])
    return [
        f"The assessment {assessment} waits for {bot.name}, which has not passed its check."
        for assessment in waiting
        for bot in rejected_bots().filter(pk__in=assessment.opponents)
    ]


def awaited_matches(competition: Competition) -> Q:
    """A condition on matches: a result waits for them."""
    grades = Grade.objects.filter(assessment__competition=competition)
    extras = _unread(ExtraMatch.objects.filter(grade__in=grades))
    return Q(pk__in=grades.filter(result=None).values("match")) | Q(pk__in=extras.values("match"))


def games_to_come(competition: Competition, finalists: int) -> int:
    """A result counts for one more match as soon as it is known to be close."""
    if competition.is_cancelled:
        return 0
    return sum(
        assessment.games * (finalists - sum(grade.is_final for grade in assessment.grades.all()))
        for assessment in competition.assessments.filter(finished_at=None)
    )


def advance(competition: Competition) -> None:
    unfinished = competition.assessments.filter(finished_at=None)
    if not unfinished.exists():
        return
    with transaction.atomic():
        competition.lock()
        if not competition.is_cancelled:
            for assessment in unfinished.all():
                if assessment.opponent_versions or _fix_opponents(assessment):
                    _advance(assessment)


def _fix_opponents(assessment: Assessment) -> bool:
    opponents = Bot.objects.filter(pk__in=assessment.opponents)
    playing = dict(opponents.values_list("pk", "playing"))
    if (
        None in playing.values()
        or opponents.filter(versions__status=Version.Status.CHECKING).exists()
    ):
        return False
    assessment.opponent_versions = [playing[pk] for pk in assessment.opponents]
    assessment.save(update_fields=["opponent_versions"])
    return True


def _advance(assessment: Assessment) -> None:
    grades, extras = assessment.grades, ExtraMatch.objects.filter(grade__assessment=assessment)
    arrived = _unread(extras).filter(match__result__isnull=False).values("grade")
    outdated = Q(result=None) | Q(pk__in=arrived) | Q(looks__lt=assessment.looks)
    for grade in grades.filter(outdated, match__result__isnull=False):
        _measure(grade)

    erased = Q(entry__frozen__source=None)
    _drop(grades.filter(erased, result=None))
    unsettled = [each for each in grades.exclude(erased) if not each.is_final]
    # The code is gone, or the pass mark or the budget has changed.
    _drop(_unread(extras).exclude(grade__in=unsettled))

    waiting = assessment.competition.entries.filter(
        seeding__isnull=False, frozen__source__isnull=False
    )
    waiting = waiting.exclude(grades__assessment=assessment).select_related("frozen").order_by("pk")
    if not waiting.exists() and not unsettled:
        assessment.pool.matches.update(sealed=False)
        assessment.finished_at = timezone.now()
        assessment.save(update_fields=["finished_at"])
        return
    for entry in waiting[: room_in_queue(assessment.pool)]:
        grades.create(entry=entry, match=_queue(assessment, entry, 1))
    queued = set(_unread(extras).values_list("grade", flat=True))
    close = [each for each in unsettled if each.result is not None and each.pk not in queued]
    for grade in close[: room_in_queue(assessment.pool)]:
        number = grade.matches + 1
        grade.extras.create(number=number, match=_queue(assessment, grade.entry, number))


def _unread(extras: QuerySet[ExtraMatch]) -> QuerySet[ExtraMatch]:
    return extras.filter(number__gt=F("grade__matches"))


def _drop(rows: QuerySet[Grade] | QuerySet[ExtraMatch]) -> None:
    queue.cancel(Match.objects.filter(pk__in=rows.values("match")))
    rows.delete()


def _measure(grade: Grade) -> None:
    assessment = grade.assessment
    results = Result.objects.filter(Q(pk=grade.match_id) | Q(pk__in=grade.extras.values("match")))
    # By version, since one opponent may have several seats.
    players = [0, *assessment.opponent_versions]
    played = [
        state.games_of(assessment.competition, each.outcomes).for_rating(players)
        for each in results.order_by("pk")
    ]
    # A smaller budget cannot undo the looks that were allowed for.
    grade.matches, grade.looks = len(played), max(grade.looks, assessment.looks)
    for name, value in asdict(measure(played, grade.looks)).items():
        setattr(grade, name, value)
    grade.save()


def _queue(assessment: Assessment, entry: Entry, number: int) -> Match:
    assert entry.frozen is not None
    versions, seed = Version.objects.in_bulk(assessment.opponent_versions), bytes(assessment.seed)
    return queue.create_match(
        Match.Kind.GRADING,
        assessment.competition.match_settings(),
        [entry.frozen, *(versions[pk] for pk in assessment.opponent_versions)],
        assessment.games,
        pool=assessment.pool,
        seed=seed if number == 1 else hmac.digest(seed, b"extra/%d" % number, "sha256"),
        sealed=True,
        # However many assessments it has, a competition gets one share of the slots.
        party=f"pool:{assessment.competition.finals_id}",
    )
