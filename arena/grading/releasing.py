"""Showing each person their own marks. Nothing else gives a row of the sheet to an entrant."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from arena.accounts.models import User
from arena.competitions import access, telling
from arena.competitions.membership import member_of
from arena.competitions.models import Competition
from arena.grading.assessments import lock_for_grading
from arena.grading.models import Marking
from arena.grading.sheet import Cell, Sheet, SheetRow, sheet


@transaction.atomic
def release(competition: Competition, actor: User) -> None:
    """From now on people see their marks as they stand, later changes included."""
    lock_for_grading(competition)
    if not is_released(competition):
        now = {"released_at": timezone.now()}
        Marking.objects.update_or_create(competition=competition, defaults=now)
        competition.audit(actor, "release-marks")
        members = User.objects.filter(memberships__competition=competition)
        text = f"You can now see your marks for {competition}, under Marks on its page."
        telling.mail(competition, members, f"{competition}: your marks", text)


@transaction.atomic
def take_back(competition: Competition, actor: User) -> None:
    competition.lock()
    if _released(competition).update(released_at=None):
        competition.audit(actor, "take-back-marks")


def is_released(competition: Competition) -> bool:
    return not competition.is_cancelled and _released(competition).exists()


def are_to_come(competition: Competition) -> bool:
    """Whether it gives marks, and has yet to release them."""
    gives_marks = competition.assessments.exists() or Marking.of(competition).rank_possible > 0
    return gives_marks and not (competition.is_cancelled or is_released(competition))


def _released(competition: Competition) -> QuerySet[Marking]:
    return Marking.objects.filter(competition=competition, released_at__isnull=False)


@dataclass(frozen=True)
class FinalResult:
    """With no `points`, it is still to come. With points and no `result`, there will be none."""

    assessment: str
    pass_mark: float
    scale_from: float | None
    scale_to: float | None
    points: float | None
    possible: float
    passed: bool | None = None
    result: float | None = None
    low: float | None = None
    high: float | None = None
    games: int | None = None
    faults: int | None = None
    close: bool = False
    """The pass mark lies inside the interval."""
    disqualified: bool = False


@dataclass(frozen=True)
class OwnMarks:
    """All that a person is told. Matches, opponents and the organisers' notes are not in it."""

    final: list[FinalResult]
    version: str | None
    remark: str
    rank: int | None
    """Among people and teams."""
    rank_points: float | None
    rank_possible: float
    adjustment: float
    reason: str
    comment: str
    total: float | None
    possible: float


def own_marks(competition: Competition, user: access.AnyUser) -> OwnMarks | None:
    """None before the release, and for someone who takes no part."""
    if not is_released(competition) or (member := member_of(user, competition)) is None:
        return None
    # A total would give away a hidden rank, and so would the choice among several bots.
    marked = sheet(competition, member, with_ranks=access.can_see_results(user, competition))
    return marks_in(marked, marked.rows[0]) if marked.rows else None


def marks_in(marked: Sheet, row: SheetRow) -> OwnMarks:
    return OwnMarks(
        final=[_final_result(cell, row.is_disqualified) for cell in marked.cells(row)],
        version=row.version.label if row.version else None,
        remark=_remark(row),
        rank=row.place,
        rank_points=row.rank_points,
        rank_possible=marked.rank_possible,
        adjustment=row.adjustment,
        reason=row.reason,
        comment=row.comment,
        total=row.total,
        possible=marked.possible,
    )


def _remark(row: SheetRow) -> str:
    member, entry = row.member, row.entry
    if entry and entry.disqualified_at and not member.disqualified_at:
        whose = "Your" if entry.bot.owner_id == member.user_id else "Your team's"
        return f"{whose} bot was disqualified, so its results do not count"
    if row.awaits_rejudge and not row.remark:
        return "A ruling on another bot voided your matches in the finals, so your place is to come"
    return row.remark


def _final_result(cell: Cell, is_disqualified: bool) -> FinalResult:
    assessment, grade, points = cell
    terms = assessment.name, assessment.pass_mark, assessment.scale_from, assessment.scale_to
    if points is None or grade is None:
        return FinalResult(*terms, points, assessment.points, None if points is None else False)
    return FinalResult(
        *terms,
        points,
        assessment.points,
        passed=grade.passed and not is_disqualified,
        result=grade.result,
        low=grade.low,
        high=grade.high,
        games=grade.games,
        faults=grade.faults,
        close=grade.is_close,
        disqualified=is_disqualified,
    )
