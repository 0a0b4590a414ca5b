"""Assessments: every finalist plays the same secret deals and seats against fixed opponents."""

from collections.abc import Sequence
from itertools import cycle, islice

from django.db import transaction
from django.utils import timezone

from arena.accounts.models import User
from arena.competitions import audit, finals
from arena.competitions.entering import add_checked_version, require_free_name
from arena.competitions.freezing import balanced
from arena.competitions.locking import lock
from arena.competitions.marks import mark
from arena.competitions.models import Assessment, Competition, Entry, Grade
from arena.competitions.seating import room_in_queue
from arena.competitions.texts import clean_line
from arena.errors import Refused
from arena.matches import queue
from arena.matches.models import Match, Pool
from arena.submissions import bots
from arena.submissions.models import Bot, Version
from arena.submissions.versions import clean_upload

DEFAULT_GAMES = 600
MOST_GAMES = 2000


def add_reference(
    competition: Competition, actor: User, name: str, filename: str, data: bytes
) -> Version:
    """Adds a bot that only the competition's organisers can see. It plays in assessments alone."""
    upload = clean_upload(filename, data)
    with transaction.atomic():
        _lock_for_grading(competition)
        require_free_name(competition, actor, bots.clean_name(name))
        bot = bots.create_bot(actor, competition.game, name)
        Entry.objects.create(competition=competition, bot=bot, role=Entry.Role.REFERENCE)
        audit.record(competition, actor, "add-reference", str(bot))
        return add_checked_version(actor, bot, upload)


def possible_opponents(competition: Competition) -> list[Bot]:
    entered = Bot.objects.filter(entry__competition=competition, retired_at=None)
    return list(
        entered.exclude(entry__role=Entry.Role.ENTRANT).select_related("owner").order_by("pk")
    )


@transaction.atomic
def add_assessment(
    competition: Competition,
    actor: User,
    name: str,
    opponents: Sequence[Bot],
    pass_mark: float,
    games: int = DEFAULT_GAMES,
) -> Assessment:
    """It is played once entries are frozen. Opponents are repeated until the table is full."""
    _lock_for_grading(competition)
    seats = competition.players - 1
    if not 1 <= len(opponents) <= seats or not {*opponents} <= {*possible_opponents(competition)}:
        raise Refused(f"Choose 1 to {seats} of this competition's house or reference bots.")
    if not 1 <= games <= MOST_GAMES:
        raise Refused(f"An assessment has 1 to {MOST_GAMES:,} games.")
    _check_pass_mark(pass_mark)
    name = clean_line(name, "An assessment's name", 60)
    if competition.assessments.filter(name=name).exists():
        raise Refused(f"There is already an assessment called {name}.")
    audit.record(competition, actor, "add-assessment", f"{name}, pass mark {pass_mark:g}%")
    return competition.assessments.create(
        name=name,
        opponents=[bot.pk for bot in islice(cycle(opponents), seats)],
        games=balanced(competition, games),
        pass_mark=pass_mark,
        pool=Pool.objects.create(paused=competition.paused),
    )


@transaction.atomic
def set_pass_mark(assessment: Assessment, actor: User, pass_mark: float) -> None:
    _check_pass_mark(pass_mark)
    text = f"{assessment}: {assessment.pass_mark:g}% → {pass_mark:g}%"
    assessment.pass_mark = pass_mark
    assessment.save(update_fields=["pass_mark"])
    audit.record(assessment.competition, actor, "pass-mark", text)


@transaction.atomic
def remove_assessment(assessment: Assessment, actor: User) -> None:
    lock(assessment.competition)
    queue.cancel(assessment.pool.matches.all())
    audit.record(assessment.competition, actor, "remove-assessment", assessment.name)
    assessment.delete()


def _lock_for_grading(competition: Competition) -> None:
    lock(competition)
    if competition.is_open_ladder or competition.status == Competition.Status.CANCELLED:
        raise Refused(f"{competition} has no finals, so there is nothing to grade.")


def _check_pass_mark(pass_mark: float) -> None:
    if not 0 <= pass_mark <= 100:
        raise Refused("A pass mark is a percentage, from 0 to 100.")


def obstacles(competition: Competition) -> list[str]:
    waiting = competition.assessments.filter(opponent_versions=[])
    broken = Bot.objects.filter(playing=None).exclude(versions__status=Version.Status.CHECKING)
    return [
        f"The assessment {assessment} waits for {bot.name}, which has not passed its check."
        for assessment in waiting
        for bot in broken.filter(pk__in=assessment.opponents)
    ]


def advance(competition: Competition) -> None:
    unfinished = competition.assessments.filter(finished_at=None)
    if not unfinished.exists():
        return
    with transaction.atomic():
        lock(competition)
        if competition.status != Competition.Status.CANCELLED:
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
        played = finals.games_of(competition, grade.match.result.outcomes)
        grade.result, grade.low, grade.high = mark(played)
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
        assessment.competition.rules(),
        [entry.frozen, *(versions[pk] for pk in assessment.opponent_versions)],
        assessment.games,
        pool=assessment.pool,
        seed=bytes(assessment.seed),
        sealed=True,
    )
    Grade.objects.create(assessment=assessment, entry=entry, match=match)
