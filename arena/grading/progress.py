"""The scheduler's part: playing each assessment, once entries are frozen."""

from django.db import transaction
from django.utils import timezone

from arena.competitions.models import Competition, Entry
from arena.finals import state
from arena.finals.queueing import room_in_queue
from arena.grading.assessments import rejected_bots
from arena.grading.marks import mark
from arena.grading.models import Assessment, Grade
from arena.matches import queue
from arena.matches.models import Match
from arena.submissions.models import Bot, Version
from bots.repeats import Repeats


def obstacles(competition: Competition) -> list[str]:
    waiting = competition.assessments.filter(opponent_versions=[])
    return [
        f"The assessment {assessment} waits for {bot.name}, which has not passed its check."
        for assessment in waiting
        for bot in rejected_bots().filter(pk__in=assessment.opponents)
    ]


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
    competition, pending = assessment.competition, assessment.grades.filter(result=None)
    for grade in pending.filter(match__result__isnull=False).select_related("match__result"):
        played = state.games_of(competition, grade.match.result.outcomes)
        # By version, since one opponent may have several seats.
        rated = played.for_rating([0, *assessment.opponent_versions])
        grade.result, grade.low, grade.high = mark(rated)
        grade.repeats = rated.note_in(Repeats()).count(False)
        grade.faults = int(played.faulted[:, 0].sum())
        grade.save()

    erased = pending.filter(entry__frozen__source=None)
    queue.cancel(Match.objects.filter(pk__in=erased.values("match")))
    erased.delete()

    waiting = competition.entries.filter(seeding__isnull=False, frozen__source__isnull=False)
    waiting = waiting.exclude(grades__assessment=assessment).select_related("frozen").order_by("pk")
    if not waiting.exists() and not pending.exists():
        assessment.pool.matches.update(sealed=False)
        assessment.finished_at = timezone.now()
        assessment.save(update_fields=["finished_at"])
    for entry in waiting[: room_in_queue(assessment.pool)]:
        _queue(assessment, entry)


def _queue(assessment: Assessment, entry: Entry) -> None:
    assert entry.frozen is not None
    versions = Version.objects.in_bulk(assessment.opponent_versions)
    match = queue.create_match(
        Match.Kind.GRADING,
        assessment.competition.match_settings(),
        [entry.frozen, *(versions[pk] for pk in assessment.opponent_versions)],
        assessment.games,
        pool=assessment.pool,
        seed=bytes(assessment.seed),
        sealed=True,
    )
    Grade.objects.create(assessment=assessment, entry=entry, match=match)
